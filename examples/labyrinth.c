/* A neighbor that only adds moves to a path, in a labyrinth whose way out leads away from the exit
 * at first. The path soon fills its list in a dead end, and the search then backs up. */
#include <quench/quench.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 11,
    MOVES_AT_ONCE = 20
};

/* clang-format off */
static const char labyrinth[] = "###########"
                                "#.........#"
                                "#.#######.#"
                                "#...S...#.#"
                                "#######.#.#"
                                "#.......#E#"
                                "###########";
/* clang-format on */

QN_LIST_TYPE(path, int);

static void walk_on(void *value, const qn_step *at, void *user) {
    (void)at;
    (void)user;
    for (int i = 0; i < MOVES_AT_ONCE; i++) {
        QN_DRAW(int, move, qn_int(0, 3));
        QN_APPEND((path *)value, move);
    }
}

/* A step into a wall is lost. */
static void walk(path moves) {
    static const ptrdiff_t steps[] = {-WIDTH, WIDTH, -1, 1};
    const ptrdiff_t exit = strchr(labyrinth, 'E') - labyrinth;
    ptrdiff_t at = strchr(labyrinth, 'S') - labyrinth;
    for (size_t i = 0; i < moves.len && at != exit; i++) {
        at += labyrinth[at + steps[moves.items[i]]] != '#' ? steps[moves.items[i]] : 0;
    }
    qn_minimize(labs(at / WIDTH - exit / WIDTH) + labs(at % WIDTH - exit % WIDTH));
    if (at == exit) {
        qn_found();
    }
}

static const qn_gen *paths(void) {
    return qn_list(QN_ENUM("up", "down", "left", "right"), 0, 400);
}

QN_EXISTS(by_the_neighbor_alone, .steps = 20000) {
    QN_DRAW(path, moves, qn_with_neighbor(paths(), walk_on, NULL));
    walk(moves);
}

/* Here it loses its turns once the list is full, and the automatic moves go on. */
QN_EXISTS(with_the_other_moves, .steps = 20000) {
    QN_DRAW(path, moves, qn_add_neighbor(paths(), walk_on, NULL));
    walk(moves);
}
