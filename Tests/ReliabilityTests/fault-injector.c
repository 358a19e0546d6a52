// Preloaded into a program, this counts the calls that change files under FAULT_FOLDER, logs them
// to FAULT_LOG, and at call number FAULT_AT does as FAULT_KIND says:
//   kill   ends the process with SIGKILL
//   once   fails that call with EIO
//   full   fails it with ENOSPC, and every later call that needs room
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_int count;

static void note(const char *call, const char *path, const char *other) {
  char line[2 * PATH_MAX + 32];
  int length = snprintf(line, sizeof line, "%s\t%s\t%s\n", call, path, other);
  int log = syscall(SYS_openat, AT_FDCWD, getenv("FAULT_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);
  syscall(SYS_write, log, line, length);
  close(log);
}

static bool fails(const char *call, const char *path, const char *other, bool needs_room) {
  const char *folder = getenv("FAULT_FOLDER"), *kind = getenv("FAULT_KIND");
  if (strncmp(path, folder, strlen(folder)) != 0)
    return false;
  int number = ++count, at = atoi(getenv("FAULT_AT"));
  note(call, path, other);
  if (at == 0 || number < at)
    return false;
  if (strcmp(kind, "kill") == 0)
    raise(SIGKILL);
  bool is_full = strcmp(kind, "full") == 0;
  errno = is_full ? ENOSPC : EIO;
  return is_full ? needs_room : number == at;
}

static bool fails_on(const char *call, int descriptor) {
  char link[32], path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && fails(call, path, "", true);
}

ssize_t write(int descriptor, const void *bytes, size_t length) {
  if (descriptor == STDOUT_FILENO)
    note("print", "", "");
  return fails_on("write", descriptor) ? -1 : REAL(write)(descriptor, bytes, length);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t length, off64_t offset) {
  return fails_on("write", descriptor) ? -1 : REAL(pwrite64)(descriptor, bytes, length, offset);
}

int fsync(int descriptor) {
  return fails_on("sync", descriptor) ? -1 : REAL(fsync)(descriptor);
}

int fdatasync(int descriptor) {
  return fails_on("sync", descriptor) ? -1 : REAL(fdatasync)(descriptor);
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  bool creates = flags & O_CREAT && access(path, F_OK) != 0;
  return creates && fails("create", path, "", true) ? -1 : REAL(open)(path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int mkdir(const char *path, mode_t mode) {
  return fails("create", path, "", true) ? -1 : REAL(mkdir)(path, mode);
}

int rename(const char *from, const char *to) {
  return fails("rename", from, to, false) ? -1 : REAL(rename)(from, to);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
  return fails("rename", from, to, false)
             ? -1
             : REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

int remove(const char *path) {
  return fails("remove", path, "", false) ? -1 : REAL(remove)(path);
}

int unlink(const char *path) {
  return fails("remove", path, "", false) ? -1 : REAL(unlink)(path);
}
