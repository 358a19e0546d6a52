import CFFmpeg
import CodecBridge

/// Lets libavformat read a mapped file, of which only the parts that it asks for leave the disk.
final class MappedInput {
  private static let bufferLength: Int = 1 << 16

  private(set) var context: UnsafeMutablePointer<AVIOContext>?

  private let file: MappedFile
  private var position: Int = 0

  init(_ file: MappedFile) throws {
    self.file = file
    context = avio_alloc_context(
      av_malloc(Self.bufferLength)?.assumingMemoryBound(to: UInt8.self), Int32(Self.bufferLength),
      0,
      Unmanaged.passUnretained(self).toOpaque(),
      { input, buffer, count in MappedInput.at(input)?.read(into: buffer, count: Int(count)) ?? -1
      },
      nil,
      { input, offset, whence in MappedInput.at(input)?.seek(to: offset, whence: whence) ?? -1 })
    guard context != nil else { throw CodecError.outOfMemory }
  }

  deinit {
    av_free(context?.pointee.buffer)
    avio_context_free(&context)
  }

  private static func at(_ pointer: UnsafeMutableRawPointer?) -> MappedInput? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private func read(into buffer: UnsafeMutablePointer<UInt8>?, count: Int) -> Int32 {
    let bytes = file.copy(at: position, count: count)
    guard !bytes.isEmpty else { return SALON_AV_END }
    buffer?.update(from: bytes, count: bytes.count)
    position += bytes.count
    return Int32(bytes.count)
  }

  /// libavformat asks only for the size, or for a position from the start.
  private func seek(to offset: Int64, whence: Int32) -> Int64 {
    if whence & AVSEEK_SIZE != 0 { return Int64(file.count) }
    guard whence & ~AVSEEK_FORCE == SEEK_SET, offset >= 0 else { return -1 }
    position = Int(offset)
    return offset
  }
}
