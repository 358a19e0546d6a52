import DecoderProtocol
import GalleryModel
import PixelGeometry
import Posix
import Scheduling

/// Has the decoders make the files that one picture leaves Salon as. Nothing in their answers is taken on trust.
package struct FileConverter: Sendable {
  package struct Encoded: Sendable {
    package let bytes: [UInt8]
    package let size: PixelSize
    /// The labels as an XMP file, if `bytes` could not take them.
    package let sidecar: String?
  }

  package struct Rewritten: Sendable {
    package let rewrite: Rewrite
    package let bytes: [UInt8]
    package let sidecar: String?
  }

  private let path: FilePath
  private let image: AdjustedImage?
  private let decoders: DecoderPool
  private let priority: Priority

  /// `image` gives the adjustments of the file at `path`.
  package init(
    _ path: FilePath, as image: AdjustedImage?, decoders: DecoderPool, priority: Priority
  ) {
    self.path = path
    self.image = image
    self.decoders = decoders
    self.priority = priority
  }

  /// The file that an adjusted picture is given out as. Nil if that is its original.
  package func adjustedFile() async throws -> [UInt8]? {
    guard let format = image?.encodedFormat else { return nil }
    return try await encode(Encoding(format)).bytes
  }

  package func encode(_ encoding: Encoding, metadata: MetadataPolicy = .nothing) async throws
    -> Encoded
  {
    try await encode([encoding], metadata: metadata)[0]
  }

  /// A file for each encoding, of which the largest must come first.
  package func encode(_ encodings: [Encoding], metadata: MetadataPolicy = .nothing) async throws
    -> [Encoded]
  {
    let (report, bytes) = try await ask(.encoded(encodings, metadata))
    guard report.files.count == encodings.count else { throw DecodeError.crashed }
    var rest = bytes[...]
    return try report.files.map { file in
      guard (0...rest.count).contains(file.byteCount) else { throw DecodeError.crashed }
      defer { rest = rest.dropFirst(file.byteCount) }
      return Encoded(
        bytes: Array(rest.prefix(file.byteCount)), size: file.size, sidecar: report.sidecar)
    }
  }

  package func rewrite(for policy: MetadataPolicy) async throws -> Rewritten {
    guard policy != .unchanged else {
      return Rewritten(rewrite: .patches([]), bytes: [], sidecar: nil)
    }
    let (report, bytes) = try await ask(.rewritten(policy))
    guard let rewrite = report.rewrite else { throw DecodeError.crashed }
    if case .patches(let patches) = rewrite {
      let length = image?.original.byteCount ?? 0
      guard patches.allSatisfy({ $0.liesWithin(length: length) }) else {
        throw DecodeError.crashed
      }
    }
    return Rewritten(rewrite: rewrite, bytes: bytes, sidecar: report.sidecar)
  }

  private func ask(_ request: DecodeRequest) async throws -> DecoderPool.Answer {
    try await decoders.ask(path, DecodeOrder(request, as: image), priority: priority)
  }
}
