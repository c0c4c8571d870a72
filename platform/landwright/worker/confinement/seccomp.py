"""A seccomp filter that allows only the system calls needed to compute and to read files."""

import ctypes
import errno
import os
import signal
import struct
import sys
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from landwright.worker.confinement import kernel

# Each entry is a call's name, its number on x86-64, and its number on other architectures, if any.
_ALWAYS_ALLOWED = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 close:3:57 lseek:8:62 dup:32:23
    dup2:33: dup3:292:24 pipe:22: pipe2:293:59 eventfd2:290:19 fstat:5:80 stat:4: lstat:6:
    newfstatat:262:79 statx:332:291 statfs:137:43 fstatfs:138:44 access:21: faccessat:269:48
    readlink:89: readlinkat:267:78 getdents64:217:61 getcwd:79:17 chdir:80:49
    mmap:9:222 munmap:11:215 mremap:25:216 mprotect:10:226 madvise:28:233 brk:12:214 mbind:237:235
    futex:202:98 set_robust_list:273:99 rseq:334:293 membarrier:324:283 exit:60:93
    exit_group:231:94 sched_yield:24:124 sched_getaffinity:204:123 getcpu:309:168
    rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139 sigaltstack:131:132
    restart_syscall:219:128 pause:34: alarm:37: setitimer:38:103 getitimer:36:102
    nanosleep:35:101 clock_nanosleep:230:115 clock_gettime:228:113 clock_getres:229:114
    gettimeofday:96:169 time:201: times:100:153 getrusage:98:165 getrlimit:97:163 sysinfo:99:179
    uname:63:160 getrandom:318:278 getpid:39:172 getppid:110:173 gettid:186:178 getuid:102:174
    geteuid:107:175 getgid:104:176 getegid:108:177
    poll:7: ppoll:271:73 select:23: pselect6:270:72 epoll_create1:291:20 epoll_ctl:233:21
    epoll_wait:232: epoll_pwait:281:22 sendto:44:206 recvfrom:45:207 sendmsg:46:211 recvmsg:47:212
    sendmmsg:307:269 shutdown:48:210 getsockname:51:204 getpeername:52:205 getsockopt:55:209
"""
_ONLINE = "connect:42:203 bind:49:200 setsockopt:54:208"
_FOR_TESTS = """
    execve:59:221 fork:57: vfork:58: wait4:61:260 waitid:247:95 arch_prctl:158: close_range:436:436
    set_tid_address:218:96 rt_sigsuspend:130:133 getpgrp:111: getpgid:121:155 getgroups:115:158
    mkdir:83: mkdirat:258:34 rmdir:84: unlink:87: unlinkat:263:35 rename:82: renameat:264:38
    renameat2:316:276 link:86: linkat:265:37 ftruncate:77:46 fsync:74:82 fdatasync:75:83 flock:73:32
    pwrite64:18:68 sendfile:40:71 fadvise64:221:223 umask:95:166 fchdir:81:50 memfd_create:319:279
    landlock_create_ruleset:444:444 landlock_add_rule:445:445 landlock_restrict_self:446:446
"""
"""A mod's tests start processes, and change files where Landlock lets them."""
_IGNORED_IN_TESTS = """
    setsid:112:157 setpgid:109:154 chmod:90: fchmod:91:52 fchmodat:268:53 utimensat:280:88
    listxattr:194:11 llistxattr:195:12
"""
"""These seem to succeed, and do nothing. So all that a test starts stays in the process group that
the host kills, and copying a file works although Landlock cannot guard modes and times."""

_X86_64 = 0xC000003E
_MACHINES = {
    "x86_64": _X86_64,
    "aarch64": 0xC00000B7,
    "riscv64": 0xC00000F3,
    "loongarch64": 0xC0000102,
}
_FIRST_OPTIONAL = 424  # calls from here on fail with ENOSYS, so that libc uses older ones

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_SET_SECCOMP, _FILTER = 22, 2

_CLONE_THREAD, _CLONE_ELSEWHERE = 0x10000, 0x7E028000  # the second is namespaces, and the parent
_NO_NEW_PRIVILEGES, _ADD_SEALS = 38, 1033
_UNIX, _INTERNET, _STREAM, _DATAGRAM = 1, (2, 10), 1, 2
_PLAIN_FCNTLS = 0, 1, 2, 3, 4, 1030  # flags and duplicates; F_SETOWN would signal others
_PLAIN_IOCTLS = 0x5401, 0x541B, 0x5421, 0x5450, 0x5451  # isatty, and the flags of a descriptor

Instruction = tuple[int, int, int, int]


class _Condition(NamedTuple):
    """The lower (or `upper`) 32 bits of an argument, under `mask`, must be one of `values`."""

    argument: int
    values: Iterable[int]
    mask: int = 0xFFFFFFFF
    upper: bool = False


def restrict(online: bool, may_open_to_write: bool, for_tests: bool = False) -> str:
    """Install the filter. Returns why that failed, or ""."""
    machine = _MACHINES.get(os.uname().machine)
    if machine is None or sys.maxsize < 2**32:
        return "it needs a 64-bit Python on x86, ARM, RISC-V or LoongArch"
    rules, ignored = _rules(online, may_open_to_write), list[str]()
    if for_tests:
        rules |= _rules_for_tests()
        ignored = [*_IGNORED_IN_TESTS.split(), "fcntl:72:25", "prlimit64:302:261"]
    steps = list(_program(machine, rules, ignored))
    code = ctypes.create_string_buffer(b"".join(struct.pack("=HBBI", *step) for step in steps))
    try:
        kernel.give_up_privileges()
        program = struct.pack("HP", len(steps), ctypes.addressof(code))
        kernel.call("prctl", _SET_SECCOMP, _FILTER, program, 0, 0)
    except OSError as error:
        return f"this kernel has no seccomp ({error.strerror})"
    return ""


def _rules(online: bool, may_open_to_write: bool) -> dict[str, list[_Condition]]:
    rules: dict[str, list[_Condition]] = {call: [] for call in _ALWAYS_ALLOWED.split()}
    itself = _Condition(0, [os.getpid()])
    # A worker that stopped itself would never reach its time limit.
    signals = [number for number in range(65) if number != signal.SIGSTOP]
    # Before Linux 6.2, Landlock lets a file be truncated as it is opened for reading.
    writes = [mode | cut for mode in (os.O_WRONLY, os.O_RDWR) for cut in (0, os.O_TRUNC)]
    modes = [os.O_RDONLY, *writes * may_open_to_write]
    flags = os.O_ACCMODE | os.O_TRUNC | (0 if may_open_to_write else os.O_CREAT)
    rules |= {
        "open:2:": [_Condition(1, modes, flags)],
        "openat:257:56": [_Condition(2, modes, flags)],
        "clone:56:220": [_Condition(0, [_CLONE_THREAD], _CLONE_THREAD)],
        "kill:62:129": [itself, _Condition(1, signals)],
        "tgkill:234:131": [itself, _Condition(2, signals)],
        "prlimit64:302:261": [_Condition(2, [0]), _Condition(2, [0], upper=True)],  # get, never set
        "fcntl:72:25": [_Condition(1, _PLAIN_FCNTLS)],
        "ioctl:16:29": [_Condition(1, _PLAIN_IOCTLS)],
        # asyncio needs a stream pair. A datagram pair could send to any Unix socket.
        "socketpair:53:199": [_Condition(0, [_UNIX]), _Condition(1, [_STREAM], 0xF)],
    }
    if online:
        rules |= {call: [] for call in _ONLINE.split()}
        rules["socket:41:198"] = [
            _Condition(0, _INTERNET),
            _Condition(1, [_STREAM, _DATAGRAM], 0xF),
        ]
    return rules


def _rules_for_tests() -> dict[str, list[_Condition]]:
    return {
        **{call: [] for call in _FOR_TESTS.split()},
        **{call: [_Condition(0, [])] for call in _IGNORED_IN_TESTS.split()},
        "clone:56:220": [_Condition(0, [0], _CLONE_ELSEWHERE)],
        # A test may start workers, which confine themselves further.
        "prctl:157:167": [_Condition(0, [_NO_NEW_PRIVILEGES, _SET_SECCOMP])],
        "fcntl:72:25": [_Condition(1, [*_PLAIN_FCNTLS, _ADD_SEALS])],
    }


def _program(
    machine: int, rules: dict[str, list[_Condition]], ignored: Collection[str]
) -> Iterator[Instruction]:
    """Classic BPF. Its input has the call at offset 0, the architecture at 4, arguments from 16.

    An `ignored` call that breaks its rule returns 0 instead of an error.
    """
    refuse = _RETURN, 0, 0, _FAIL | errno.EPERM
    yield from [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, machine), refuse, (_LOAD, 0, 0, 0)]
    for call, conditions in rules.items():
        if not (number := call.split(":")[1 if machine == _X86_64 else 2]):
            continue
        body: list[Instruction] = []
        for argument, allowed, mask, upper in conditions:
            values = list(allowed)
            body += [(_LOAD, 0, 0, 16 + 8 * argument + 4 * upper), (_AND, 0, 0, mask)]
            body += [(_IF_EQUAL, len(values) - n, 0, value) for n, value in enumerate(values)]
            body.append((_RETURN, 0, 0, _FAIL) if call in ignored else refuse)
        yield from [(_IF_EQUAL, 0, len(body) + 1, int(number)), *body, (_RETURN, 0, 0, _ALLOW)]
    yield from [
        (_IF_AT_LEAST, 1, 0, _FIRST_OPTIONAL),
        refuse,
        (_RETURN, 0, 0, _FAIL | errno.ENOSYS),
    ]
