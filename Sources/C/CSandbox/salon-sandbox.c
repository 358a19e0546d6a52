#define _GNU_SOURCE
#include "CSandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

// The allowed system calls. They go by name, because each architecture lacks some of them.
static const char *const allowed[] = {
    // Memory and threads.
    "brk", "mmap", "munmap", "mremap", "mprotect", "madvise", "membarrier", "futex", "rseq",
    "set_robust_list", "sched_yield", "sched_getaffinity", "gettid", "exit", "exit_group",
    // Descriptors that are already open.
    "read", "pread64", "readv", "write", "writev", "lseek", "close", "dup", "fcntl", "recvmsg",
    "recvfrom", "sendto", "poll", "ppoll", "eventfd2",
    // Fonts, colour profiles and codec modules.
    "fstat", "newfstatat", "stat", "lstat", "statx", "fstatfs", "statfs", "access", "faccessat",
    "faccessat2", "getdents64", "readlink", "readlinkat", "getcwd", "fadvise64",
    // Time, signals and facts about the process.
    "clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "times",
    "alarm", "setitimer", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack",
    "restart_syscall", "getpid", "getuid", "geteuid", "getgid", "getegid", "getrandom", "uname",
    "sysinfo", "getrusage", "sched_getattr"};

static int allow(scmp_filter_ctx filter, const char *name, unsigned count,
                 const struct scmp_arg_cmp *conditions) {
  int call = seccomp_syscall_resolve_name(name);
  return call < 0 ? 0 : seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, count, conditions);
}

static int add_rules(scmp_filter_ctx filter) {
  const scmp_datum_t writing = O_ACCMODE | O_CREAT | O_TRUNC;
  const struct {
    const char *name;
    struct scmp_arg_cmp condition;
  } conditional[] = {
      {"open", SCMP_A1(SCMP_CMP_MASKED_EQ, writing, O_RDONLY)},
      {"openat", SCMP_A2(SCMP_CMP_MASKED_EQ, writing, O_RDONLY)},
      {"clone", SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD)},
      {"tgkill", SCMP_A0(SCMP_CMP_EQ, getpid(), 0)},
      {"prlimit64", SCMP_A2(SCMP_CMP_EQ, 0, 0)},
  };
  int status = 0;
  for (size_t i = 0; status == 0 && i < sizeof allowed / sizeof *allowed; i++)
    status = allow(filter, allowed[i], 0, NULL);
  for (size_t i = 0; status == 0 && i < sizeof conditional / sizeof *conditional; i++)
    status = allow(filter, conditional[i].name, 1, &conditional[i].condition);
  return status;
}

int salon_sandbox_enter(void) {
  // ENOSYS makes libraries fall back on older calls, as glibc does from clone3 to clone.
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
  if (!filter)
    return -ENOMEM;
  int status = seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
  if (status == 0)
    status = add_rules(filter);
  if (status == 0)
    status = seccomp_load(filter);
  seccomp_release(filter);
  return status;
}

extern void __asan_init(void) __attribute__((weak));

bool salon_is_sanitized(void) {
  return __asan_init != NULL;
}
