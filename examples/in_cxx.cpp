/* quench/cxx.h: strings, vectors, lambdas, and a machine whose state has constructors. */
#include <quench/cxx.h>

#include <map>

static std::vector<std::string> split(const std::string &line) {
    std::vector<std::string> fields;
    std::istringstream in(line);
    for (std::string field; std::getline(in, field, ',');) {
        fields.push_back(field);
    }
    return fields;
}

QN_FORALL(split_undoes_join) {
    const char separator = ',';
    const qn_gen *field = qn_filter(qn_string(0, 5), [=](const std::string &text) {
        return text.find(separator) == std::string::npos;
    });
    QN_DRAW(std::vector<std::string>, fields, qn_list(field, 1, 5));
    std::string line;
    for (const std::string &each : fields) {
        line += separator + each;
    }
    QN_ASSERT_EQ(split(line.substr(1)), fields);
}

struct counters {
    std::map<int, int> by_key;
    int total = 0;
};

static void count(void *state) {
    QN_DRAW(int, key, qn_int(0, 9));
    static_cast<counters *>(state)->by_key[key]++;
    static_cast<counters *>(state)->total++;
}

static bool has_keys(const void *state) {
    return !static_cast<const counters *>(state)->by_key.empty();
}

static void drop_least(void *state) {
    auto &self = *static_cast<counters *>(state);
    self.total -= self.by_key.begin()->second;
    self.by_key.erase(self.by_key.begin());
}

QN_FORALL(the_total_is_the_sum) {
    const auto &state = qn_run_machine<counters>(
        {QN_COMMAND(count), QN_COMMAND(drop_least, .when = has_keys, .weight = 2)});
    int sum = 0;
    for (const auto &[key, times] : state.by_key) {
        sum += times;
    }
    QN_ASSERT_EQ(sum, state.total);
}
