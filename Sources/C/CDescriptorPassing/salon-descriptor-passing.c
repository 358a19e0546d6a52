#include "CDescriptorPassing.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
  char byte;
  struct iovec vector;
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  struct msghdr header;
} Message;

static void message_init(Message *message) {
  memset(message, 0, sizeof *message);
  message->vector = (struct iovec){&message->byte, 1};
  message->header.msg_iov = &message->vector;
  message->header.msg_iovlen = 1;
  message->header.msg_control = message->control;
  message->header.msg_controllen = sizeof message->control;
}

int salon_send_descriptor(int socket, int descriptor) {
  Message message;
  message_init(&message);
  struct cmsghdr *control = CMSG_FIRSTHDR(&message.header);
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  control->cmsg_len = CMSG_LEN(sizeof(int));
  memcpy(CMSG_DATA(control), &descriptor, sizeof descriptor);
  return sendmsg(socket, &message.header, MSG_NOSIGNAL) < 0 ? -1 : 0;
}

int salon_receive_descriptor(int socket) {
  Message message;
  message_init(&message);
  ssize_t received = recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC);
  if (received < 0)
    return -1;
  struct cmsghdr *control = CMSG_FIRSTHDR(&message.header);
  if (!control || control->cmsg_type != SCM_RIGHTS) {
    errno = received == 0 ? EPIPE : EBADMSG;
    return -1;
  }
  int descriptor;
  memcpy(&descriptor, CMSG_DATA(control), sizeof descriptor);
  return descriptor;
}
