/* The textbook's cooling schedules and acceptance functions. */
#include <quench/annealing.h>

#include <math.h>

double qn_linear_schedule(const qn_cooling *cooling) {
    return cooling->initial_temperature +
           (cooling->final_temperature - cooling->initial_temperature) * cooling->progress;
}

double qn_geometric_schedule(const qn_cooling *cooling) {
    return pow(cooling->initial_temperature, 1 - cooling->progress) *
           pow(cooling->final_temperature, cooling->progress);
}

double qn_logarithmic_schedule(const qn_cooling *cooling) {
    return fmax(cooling->initial_temperature / log2(2 + (double)cooling->step),
                cooling->final_temperature);
}

double qn_constant_schedule(const qn_cooling *cooling) {
    return cooling->initial_temperature;
}

double qn_metropolis_acceptance(double loss, double temperature) {
    /* Past this, the chance is below what a random number can tell, and exp is slow to say so. */
    static const double hopeless = 40;
    return loss <= 0 ? 1 : loss > hopeless * temperature ? 0 : exp(-loss / temperature);
}

double qn_logistic_acceptance(double loss, double temperature) {
    return loss == 0 ? 0.5 : 1 / (1 + exp(loss / temperature));
}

double qn_threshold_acceptance(double loss, double temperature) {
    return loss <= temperature ? 1 : 0;
}
