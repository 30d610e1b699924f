/* Quench in C++17, on top of the C API. docs/projects.md has examples.
 *
 * - QN_DRAW takes std::string and std::vector, nested at will.
 * - qn_map, qn_filter, qn_add_neighbor and qn_with_neighbor take a lambda, which may capture.
 * - QN_ASSERT_EQ and its kin compare and print strings, containers and other objects.
 * - qn_run_machine<State> constructs and destroys the state. */
#ifndef QUENCH_CXX_H
#define QUENCH_CXX_H

#include <quench/quench.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iterator>
#include <limits>
#include <map>
#include <new>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/* Objects, and the plain values that generators give for them. */

template <typename T> struct qn_plain_ {
    using type = T;
    static const T &load(const T &plain) {
        return plain;
    }
    static const T &store(const T &object) {
        return object;
    }
};

template <> struct qn_plain_<std::string> {
    using type = char *;
    /* Of this case's strings that have a zero in them, which a pointer alone would cut short. */
    static inline thread_local std::map<const void *, size_t> lengths;

    static std::string load(const char *plain) {
        const auto whole = lengths.find(plain);
        return whole != lengths.end() ? std::string(plain, whole->second)
               : plain != nullptr     ? plain
                                      : "";
    }
    static char *store(const std::string &object) {
        char *plain = static_cast<char *>(qn_alloc(object.size() + 1));
        std::memcpy(plain, object.c_str(), object.size() + 1);
        if (object.find('\0') != std::string::npos) {
            qn_defer([](void *gone) { lengths.erase(gone); }, plain);
            lengths[plain] = object.size();
        }
        return plain;
    }
};

template <typename T> struct qn_plain_<std::vector<T>> {
    using item = typename qn_plain_<T>::type;
    struct type {
        item *items;
        size_t len;
    };
    static std::vector<T> load(type plain) {
        std::vector<T> object;
        object.reserve(plain.len);
        std::transform(plain.items, plain.items + plain.len, std::back_inserter(object),
                       qn_plain_<T>::load);
        return object;
    }
    static type store(const std::vector<T> &object) {
        auto *items = static_cast<item *>(qn_alloc(object.size() * sizeof(item)));
        std::transform(object.begin(), object.end(), items, qn_plain_<T>::store);
        return {items, object.size()};
    }
};

template <typename T> constexpr qn_type qn_plain_type_(const char *name) {
    using plain = typename qn_plain_<T>::type;
    return {name, sizeof(plain), alignof(plain), qn_kind_of_<plain>()};
}

template <typename T> inline constexpr bool qn_is_vector_ = false;
template <typename T> inline constexpr bool qn_is_vector_<std::vector<T>> = true;

/* Draws. */

template <typename T>
void qn_draw_into_(T &object, const char *name, const char *type, const char *file, int line,
                   const qn_gen *gen) {
    if constexpr (std::is_same_v<T, std::string>) {
        if (qn_gives_list_(gen)) {
            std::vector<uint8_t> bytes;
            qn_draw_into_(bytes, name, "bytes", file, line, gen);
            object.assign(bytes.begin(), bytes.end());
            return;
        }
    }
    qn_draw_site_ site = {name, file, line, qn_is_vector_<T>, qn_plain_type_<T>(type)};
    if constexpr (qn_is_vector_<T>) {
        site.type = qn_plain_type_<typename T::value_type>(type);
    }
    if constexpr (std::is_same_v<T, typename qn_plain_<T>::type>) {
        qn_draw_(&site, gen, &object);
    } else {
        typename qn_plain_<T>::type plain{};
        qn_draw_(&site, gen, &plain);
        object = qn_plain_<T>::load(plain);
    }
}

template <typename T> constexpr int qn_code_of_() {
    if constexpr (std::is_trivially_copyable_v<T>) {
        return QN_CODE_(qn_kind_of_<T>(), sizeof(T));
    } else {
        return 0;
    }
}

#undef QN_CODE_OF_
#define QN_CODE_OF_(lvalue) qn_code_of_<std::remove_reference_t<decltype(lvalue)>>()
#undef QN_DRAW_ONE_
#define QN_DRAW_ONE_(name, type_name, ...) \
    qn_draw_into_(name, #name, type_name, __FILE__, __LINE__, __VA_ARGS__)

/* Lambdas. Each must name the type of its first parameter, and lives as long as its generator. */

template <typename Result, typename First, typename... Rest>
std::decay_t<First> qn_first_parameter_(std::function<Result(First, Rest...)> function);

template <typename F> struct qn_lambda_ {
    using object = decltype(qn_first_parameter_(std::function{std::declval<F>()}));
    using plain = typename qn_plain_<object>::type;

    static const qn_gen *checked(const qn_gen *gen, const char *function) {
        const qn_type type = qn_plain_type_<object>("a type");
        if constexpr (qn_is_vector_<object>) {
            const qn_type item = qn_plain_type_<typename object::value_type>("a type");
            return qn_gen_expect_(gen, type, &item, function);
        } else {
            return qn_gen_expect_(gen, type, nullptr, function);
        }
    }

    static void *kept(F function) {
        F *copy = new F(std::move(function));
        qn_gen_adopt_([](void *object) { delete static_cast<F *>(object); }, copy);
        return copy;
    }

    static object load(const void *value) {
        return qn_plain_<object>::load(*static_cast<const plain *>(value));
    }

    static void call_neighbor(void *value, const qn_step *at, void *function) {
        object edited = load(value);
        if constexpr (std::is_invocable_v<F, object &, const qn_step &>) {
            (*static_cast<F *>(function))(edited, *at);
        } else {
            (*static_cast<F *>(function))(edited);
        }
        *static_cast<plain *>(value) = qn_plain_<object>::store(edited);
    }
};

/* `map` may return plain data, a string or a vector. */
template <typename F> const qn_gen *qn_map(const qn_gen *gen, F map) {
    using lambda = qn_lambda_<F>;
    using result = std::decay_t<std::invoke_result_t<F, typename lambda::object>>;
    qn_map_fn *call = [](void *out, const void *in, void *function) {
        const typename qn_plain_<result>::type plain =
            qn_plain_<result>::store((*static_cast<F *>(function))(lambda::load(in)));
        std::memcpy(out, &plain, sizeof plain);
    };
    return qn_map(qn_plain_type_<result>("the map's result"), "map", lambda::checked(gen, "qn_map"),
                  call, nullptr, lambda::kept(std::move(map)));
}

template <typename F> const qn_gen *qn_filter(const qn_gen *gen, F keep) {
    using lambda = qn_lambda_<F>;
    return qn_filter(
        lambda::checked(gen, "qn_filter"),
        [](const void *value, void *function) -> bool {
            return (*static_cast<F *>(function))(lambda::load(value));
        },
        lambda::kept(std::move(keep)));
}

/* `neighbor` takes a reference to the value, and if it likes a `const qn_step &`. */
template <typename F> const qn_gen *qn_add_neighbor(const qn_gen *gen, F neighbor) {
    using lambda = qn_lambda_<F>;
    return qn_add_neighbor(lambda::checked(gen, "qn_add_neighbor"), lambda::call_neighbor,
                           lambda::kept(std::move(neighbor)));
}

template <typename F> const qn_gen *qn_with_neighbor(const qn_gen *gen, F neighbor) {
    using lambda = qn_lambda_<F>;
    return qn_with_neighbor(lambda::checked(gen, "qn_with_neighbor"), lambda::call_neighbor,
                            lambda::kept(std::move(neighbor)));
}

/* Assertions. */

template <typename T>
inline constexpr bool qn_is_text_ =
    std::is_convertible_v<const T &, std::string_view> && !std::is_null_pointer_v<T>;
template <typename T, typename = void> inline constexpr bool qn_is_range_ = false;
template <typename T>
inline constexpr bool
    qn_is_range_<T, std::void_t<decltype(std::begin(std::declval<const T &>()))>> = !qn_is_text_<T>;
template <typename T, typename = void> inline constexpr bool qn_is_streamed_ = false;
template <typename T>
inline constexpr bool qn_is_streamed_<
    T, std::void_t<decltype(std::declval<std::ostream &>() << std::declval<const T &>())>> = true;
template <typename T> inline constexpr bool qn_is_pair_ = false;
template <typename A, typename B> inline constexpr bool qn_is_pair_<std::pair<A, B>> = true;

template <typename T> void qn_show_(std::ostream &out, const T &value) {
    if constexpr (qn_is_text_<T>) {
        out << '"';
        for (const char byte : std::string_view(value)) {
            const std::string_view escape = byte == '\0'   ? "\\0"
                                            : byte == '\n' ? "\\n"
                                            : byte == '"'  ? "\\\""
                                            : byte == '\\' ? "\\\\"
                                                           : "";
            out << (escape.empty() ? std::string_view(&byte, 1) : escape);
        }
        out << '"';
    } else if constexpr (std::is_arithmetic_v<T>) {
        out << std::setprecision(std::numeric_limits<T>::max_digits10) << +value;
    } else if constexpr (qn_is_pair_<T>) {
        qn_show_(out, value.first);
        qn_show_(out << ": ", value.second);
    } else if constexpr (qn_is_streamed_<T> && !std::is_array_v<T>) {
        out << value;
    } else if constexpr (qn_is_range_<T>) {
        const char *separator = "";
        out << '[';
        for (const auto &item : value) {
            qn_show_(out << std::exchange(separator, ", "), item);
        }
        out << ']';
    } else {
        out << "(an object)";
    }
}

/* Ranges of two types, such as a drawn list and a vector, compare by their items. */
template <typename L, typename R>
inline constexpr bool qn_by_items_ = qn_is_range_<L> &&qn_is_range_<R>;

template <typename L, typename R> bool qn_is_equal_(const L &left, const R &right) {
    if constexpr (qn_by_items_<L, R> &&
                  !std::is_invocable_v<std::equal_to<>, const L &, const R &>) {
        return std::equal(std::begin(left), std::end(left), std::begin(right), std::end(right));
    } else {
        return left == right;
    }
}

template <typename L, typename R> bool qn_is_less_(const L &left, const R &right) {
    if constexpr (qn_by_items_<L, R> && !std::is_invocable_v<std::less<>, const L &, const R &>) {
        return std::lexicographical_compare(std::begin(left), std::end(left), std::begin(right),
                                            std::end(right));
    } else {
        return left < right;
    }
}

template <int orders, typename L, typename R> bool qn_holds_(const L &left, const R &right) {
    if constexpr (orders == QN_EQUAL_ || orders == ~QN_EQUAL_) {
        return qn_is_equal_(left, right) == (orders == QN_EQUAL_);
    } else if constexpr (orders == QN_LESS_ || orders == (QN_MORE_ | QN_EQUAL_)) {
        return qn_is_less_(left, right) == (orders == QN_LESS_);
    } else {
        return qn_is_less_(right, left) == (orders == QN_MORE_);
    }
}

template <int orders, typename L, typename R>
void qn_compare_objects_(const L &left, const R &right, const char *relation, const char *text,
                         const char *file, int line) {
    if constexpr (std::is_scalar_v<std::decay_t<L>> && std::is_scalar_v<std::decay_t<R>>) {
        qn_compare_(qn_operand_of_(left), qn_operand_of_(right), orders, relation, text, file,
                    line);
    } else if (!qn_holds_<orders>(left, right)) {
        std::ostringstream sides;
        qn_show_(sides, left);
        qn_show_(sides << ' ' << relation << ' ', right);
        qn_fail_(file, line, "%s is false: %s", text, sides.str().c_str());
    }
}

#undef QN_COMPARE_
#define QN_COMPARE_(left, right, left_text, relation, right_text, orders)                       \
    qn_compare_objects_<(orders)>(left, right, relation, left_text " " relation " " right_text, \
                                  __FILE__, __LINE__)

/* Machines. The commands get the state as `void *`. It is constructed before `set_up`, and
 * destroyed after `tear_down`. The parentheses keep the macro of this name away. */

template <typename State> State &(qn_run_machine)(qn_machine machine) {
    static_assert(alignof(State) <= alignof(std::max_align_t), "the state is aligned too strictly");
    static thread_local void (*own_set_up)(void *state);
    own_set_up = machine.set_up;
    machine.state_size = sizeof(State);
    machine.set_up = [](void *state) {
        void (*set_up)(void *state) = own_set_up;
        new (state) State();
        qn_defer([](void *made) { static_cast<State *>(made)->~State(); }, state);
        if (set_up != nullptr) {
            set_up(state);
        }
    };
    return *static_cast<State *>(qn_run_machine_(sizeof machine, &machine));
}

template <typename State>
State &(qn_run_machine)(std::initializer_list<qn_command> commands, qn_machine machine = {}) {
    machine.commands = commands.begin();
    machine.command_count = commands.size();
    return qn_run_machine<State>(machine);
}

#endif
