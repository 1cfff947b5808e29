#include "abi/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

void envelope_write(Writer *writer, const Envelope *envelope) {
    write_string(writer, SORREL_VERSION);
    write_string(writer, envelope->working_directory);
    write_string(writer, envelope->cache_directory);
    write_number(writer, envelope->cache_limit);
    write_number(writer, envelope->seconds);
    write_bytes(writer, envelope->request);
    write_bytes(writer, envelope->executable);
}

bool envelope_read(Bytes bytes, Envelope *envelope) {
    Reader reader = reader_of(bytes);
    if (strcmp(read_string(&reader), SORREL_VERSION) != 0) return false;
    envelope->working_directory = read_string(&reader);
    envelope->cache_directory = read_string(&reader);
    envelope->cache_limit = read_number(&reader);
    envelope->seconds = read_number(&reader);
    envelope->request = read_bytes(&reader);
    envelope->executable = read_bytes(&reader);
    return !reader.failed;
}

void reply_write(Writer *writer, const Reply *reply) {
    write_number(writer, reply->status);
    write_string(writer, reply->log);
    write_bytes(writer, reply->result);
    write_bytes(writer, reply->files);
}

bool reply_read(Reader reader, Reply *reply) {
    uint64_t status = read_number(&reader);
    reply->status = status;
    reply->log = read_string(&reader);
    reply->result = read_bytes(&reader);
    reply->files = read_bytes(&reader);
    return !reader.failed && status <= REPLY_BAD_OPTIONS;
}

static bool send_all(int socket, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count =
            send(socket, (const char *)bytes.data + done, bytes.size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += count;
    }
    return true;
}

static bool receive_all(int socket, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(socket, (char *)data + done, size - done, 0);
        if (count == 0) errno = 0;
        if (count <= 0 && errno != EINTR) return false;
        if (count > 0) done += count;
    }
    return true;
}

bool message_send(int socket, Bytes message) {
    uint64_t size = message.size;
    return send_all(socket, BYTES_OF(size)) && send_all(socket, message);
}

bool message_receive(int socket, Writer *message) {
    *message = (Writer){0};
    uint64_t size;
    if (!receive_all(socket, &size, sizeof size) || size > MAX_MESSAGE_BYTES) return false;
    message->data = malloc(size);
    message->failed = !message->data;
    if (message->failed || !receive_all(socket, message->data, size)) return false;
    message->size = message->capacity = size;
    return true;
}
