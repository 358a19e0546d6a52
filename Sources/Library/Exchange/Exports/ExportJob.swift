import DecoderProtocol
import GalleryModel
import GalleryStore
import Hashing
import Imaging
import Posix
import Scheduling
import Texts

/// What a writer works from. Pictures are handled one at a time, so memory does not grow with them.
struct ExportJob: Sendable {
  /// Ends a pass whose output is useless, because it has gaps where these pictures were to be.
  struct BadOriginals: Error {
    let errors: [PictureID: any Error]
  }

  typealias Work = (_ index: Int, Picture, AdjustedImage) async throws -> Void

  let name: String
  var pictures: [Picture]
  let outline: DocumentOutline?
  let location: LibraryLocation
  let decoders: DecoderPool
  let progress: @Sendable (Int, Int) -> Void

  /// The pictures that have an original.
  var ready: [(picture: Picture, image: AdjustedImage)] {
    pictures.compactMap { picture in picture.image.map { (picture, $0) } }
  }

  /// Blocks. The pictures whose originals are missing or of the wrong size, found without reading any.
  func plainlyBadOriginals() -> [PictureID: any Error] {
    var errors: [PictureID: any Error] = [:]
    for (picture, image) in ready {
      let original = image.original
      do {
        guard let version = try FileSystem.version(of: location.path(of: original)) else {
          throw OriginalError.missing
        }
        guard version.size == original.byteCount else { throw OriginalError.damaged }
      } catch {
        errors[picture.id] = error
      }
    }
    return errors
  }

  /// Calls `work` for each picture that is ready. It goes on past those whose originals are at
  /// fault, so as to throw them all at once as `BadOriginals`.
  func eachPicture(_ work: Work) async throws {
    let items = ready
    var errors: [PictureID: any Error] = [:]
    for (index, (picture, image)) in items.enumerated() {
      try Task.checkCancellation()
      do {
        try await work(index, picture, image)
      } catch  where isFault(error, of: image.original) {
        errors[picture.id] = error
      }
      progress(index + 1, items.count)
    }
    guard errors.isEmpty else { throw BadOriginals(errors: errors) }
  }

  /// Goes through the pictures for a writer that only decodes. Damage can pass a decoder unnoticed,
  /// so each original is hashed meanwhile.
  func eachVerifiedPicture(_ work: Work) async throws {
    try await eachPicture { index, picture, image in
      let original = image.original
      async let hash = BlockingQueue.files.run { _ in
        try SHA256.hash(fileAt: location.path(of: original))
      }
      try await work(index, picture, image)
      try await original.confirm(hash: hash)
    }
  }

  /// Adjusted, in sRGB, and with no metadata: a JPEG, or a PNG if it `keepsAlpha` and has any.
  func rendition(of image: AdjustedImage, shorterSide: Int, keepsAlpha: Bool = false) async throws
    -> [UInt8]
  {
    try await decoders.decode(
      location.path(of: image.original),
      .thumbnail(size: max(shorterSide, 1), hasAlpha: keepsAlpha && image.facts.hasAlpha),
      as: image,
      priority: .batch
    ).bytes
  }

  /// Whether an error is a fault of the original. A fault of the destination ends the export
  /// instead.
  private func isFault(_ error: any Error, of original: Original) -> Bool {
    error is OriginalError || error is DecodeError || error is FileChanged
      || (error as? SystemError)?.subject == location.path(of: original).description
  }
}

extension Original {
  func confirm(hash: String) throws {
    guard hash == sha256 else { throw OriginalError.damaged }
  }
}

extension String {
  /// A title or a name as a PDF or a web page shows it. The time that a text takes to lay out can
  /// grow with the square of its length, and cairo fails on a noncharacter.
  var asCaption: String { withoutControlCharacters.shortened(to: 1000) }
}
