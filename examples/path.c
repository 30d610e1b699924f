/* A neighbor that knows the way: it takes a path further right and down. It is meant to fail.
 *
 * The failure shrinks like any other, to the fewest moves that get as far. */
#include <quench/quench.h>

typedef enum direction {
    LEFT,
    RIGHT,
    UP,
    DOWN
} direction;

QN_LIST_TYPE(direction_list, direction);

static void go_right_and_down(void *value, const qn_step *at, void *user) {
    direction_list *path = value;
    (void)user;
    /* Long strides while the search is hot, and short ones as it cools. */
    QN_DRAW(int, moves, qn_int(1, 2 + (int)(8 * at->temperature)));
    for (int i = 0; i < moves; i++) {
        QN_DRAW(bool, goes_right, qn_bool());
        QN_APPEND(path, goes_right ? RIGHT : DOWN);
    }
}

QN_FORALL_TARGETED(path_stays_near) {
    const qn_gen *paths = qn_list(QN_ENUM("left", "right", "up", "down"), 0, 10000);
    QN_DRAW(direction_list, path, qn_with_neighbor(paths, go_right_and_down, NULL));
    int x = 0;
    int y = 0;
    for (size_t i = 0; i < path.len; i++) {
        x += (path.items[i] == RIGHT) - (path.items[i] == LEFT);
        y += (path.items[i] == UP) - (path.items[i] == DOWN);
    }
    qn_note("it ends at (%d, %d)", x, y);
    qn_maximize(x - y);
    QN_ASSERT_LT(x - y, 100);
}
