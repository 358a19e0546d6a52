import CBLAS
import Glibc
import Posix

/// OpenBLAS's choice of code for this processor.
package enum Kernels {
  private static let choiceVariable: String = "OPENBLAS_CORETYPE"

  /// OpenBLAS takes a processor that is newer than itself for a Pentium 4, and is then several times
  /// slower. It reads another choice only as it is loaded, so this starts the program again with one.
  package static func restartIfMisjudged() throws {
    guard Environment.path(choiceVariable) == nil,
      String(cString: openblas_get_corename()) == "Prescott"
    else { return }
    let description = try File(reading: FilePath("/proc/cpuinfo")).read(upTo: 8192)
    let words = String(decoding: description, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    guard words.contains("avx2"), words.contains("fma") else { return }
    setenv(choiceVariable, words.contains("avx512vl") ? "SkylakeX" : "Haswell", 1)
    let program = try FileSystem.realPath(of: FilePath("/proc/self/exe"))
    try SystemError.check(.start, program) {
      program.withCString { execv($0, CommandLine.unsafeArgv) }
    }
  }
}
