/// A new file behind a C library's write callback. Such libraries report only that a write failed,
/// so the sink keeps the cause. It is used on one thread at a time.
package final class FileSink {
  private var file: File?
  private var failure: (any Error)?

  package init(creating path: FilePath) throws {
    file = try File(creating: path, permissions: .usual)
  }

  /// What to give the library as the callback's context. The sink must outlive its use.
  package var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  /// The body of the callback. False if the bytes were not written.
  package static func write(
    _ bytes: UnsafeRawPointer?, count: Int, to context: UnsafeMutableRawPointer?
  ) -> Bool {
    guard let context else { return false }
    let sink = Unmanaged<FileSink>.fromOpaque(context).takeUnretainedValue()
    guard let file = sink.file, sink.failure == nil else { return false }
    do {
      try file.write(UnsafeRawBufferPointer(start: bytes, count: count))
    } catch {
      sink.failure = error
    }
    return sink.failure == nil
  }

  /// Throws the first failure of a write.
  package func check() throws {
    if let failure { throw failure }
  }

  /// Refuses all further writes, so that freeing an unfinished writer does not wait for the disk.
  package func close() {
    file = nil
  }
}
