import CodecBridge
import GalleryModel
import Posix

/// The limits that a decoder puts on itself before it sees a file.
enum Sandbox {

  /// Also starts libvips, between the memory limit and the system call filter.
  static func enter() throws {
    // AddressSanitizer reserves far more memory than the limit allows.
    if !SystemCallFilter.isProcessSanitized {
      try ProcessLimits.limitMemory(toBytes: Limits.decoderBytes)
    }
    try ProcessLimits.forbidCoreDumps()
    // There is a decoder for every core, and no operation is ever repeated.
    try Image.startLibrary(threads: 1, cachedOperations: 0)
    try SystemCallFilter.install()
  }
}
