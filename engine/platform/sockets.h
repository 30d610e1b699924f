/* Whole messages on a blocking socket. A closed peer is a failure, and raises no signal. */
#ifndef QN_PLATFORM_SOCKETS_H
#define QN_PLATFORM_SOCKETS_H

#include <errno.h>
#include <stdbool.h>
#include <sys/socket.h>

static inline bool qn_send_all(int socket, const void *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t sent = send(socket, (const char *)bytes + done, len - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static inline bool qn_receive_all(int socket, void *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t got = recv(socket, (char *)bytes + done, len - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

#endif
