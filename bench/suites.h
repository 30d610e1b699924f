/* The suites. Each prints its figures, beside their targets where they have any. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

void search_suite(void);
void general_suite(void);
void users_suite(void);
void rivals_suite(void);
void unseen_suite(void);
void guided_suite(void);
void speed_suite(void);
void worker_suite(void);
void shrink_suite(void);
void growth_suite(void);
void clocked_suite(void);
void families_suite(void);
void hunt_suite(void);
void pairs_suite(void);
void starts_suite(void);
void scripts_suite(void);
void languages_suite(void);
void harnesses_suite(void);
void tuning_suite(void);
void descriptions_suite(void);
void machines_suite(void);
void threads_suite(void);
void jobs_suite(void);
void scale_suite(void);
void large_suite(void);
void timed_suite(void);
void peers_suite(void);
void curves_suite(void);
void ablation_suite(void);

#endif
