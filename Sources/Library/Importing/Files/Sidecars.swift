import DecoderProtocol
import FoundationEssentials
import GalleryModel
import Imaging
import Posix
import Scheduling

/// The files that lie beside a picture and describe it: XMP, and the JSON of Google Takeout.
struct Sidecars: Sendable {
  struct Reading {
    var metadata: Metadata = Metadata()
    /// Takeout's time is in UTC, so it is taken only for a picture that has none of its own.
    var fallbackTime: TakenTime?
    var warnings: [ImportWarning] = []
  }

  /// What Google Photos knows of a picture. Its `title` is only the file's name.
  private struct Takeout: Decodable {
    struct Time: Decodable { let timestamp: String? }

    let description: String?
    let photoTakenTime: Time?
  }

  /// Takeout cuts a sidecar's name to this length, before its number and its extension.
  private static let longestTakeoutStem: Int = 46
  /// What Takeout adds to the name of an edited copy, which has no sidecar of its own.
  private static let editedEndings: [String] = [
    "-edited", "-bearbeitet", "-editado", "-modifié", "-modificato",
  ]

  /// By their own names.
  let files: [String: FilePath]

  static func isSidecar(_ name: String) -> Bool {
    ["xmp", "json"].contains(Titles.fileExtension(of: name))
  }

  /// The names of a picture's sidecars among those that `exist`: at most one of each kind.
  static func names(for picture: String, exist: (String) throws -> Bool) rethrows -> [String] {
    let stem = Titles.stem(of: picture)
    let xmp = [picture, stem].flatMap { ["\($0).xmp", "\($0).XMP"] }
    return try [xmp, takeoutNames(stem: stem, ending: picture.dropFirst(stem.count))].compactMap {
      try $0.first(where: exist)
    }
  }

  /// Blocks. Finds the sidecars of a local file.
  static func beside(_ picture: FilePath) -> Sidecars {
    let found = names(for: picture.name) {
      (try? FileSystem.isRegularFile(picture.parent.appending($0))) == true
    }
    return Sidecars(
      files: Dictionary(uniqueKeysWithValues: found.map { ($0, picture.parent.appending($0)) }))
  }

  /// Reads them all. One that cannot be read is a warning.
  func read(decoders: DecoderPool, priority: Priority) async throws -> Reading {
    var reading = Reading()
    for (name, path) in files {
      do {
        try await BlockingQueue.files.run(priority: priority) { _ in try Self.checkSize(of: path) }
        if Titles.fileExtension(of: name) == "json" {
          let bytes = try await BlockingQueue.files.run(priority: priority) { _ in
            try FileSystem.contents(of: path)
          }
          try Self.read(takeout: bytes, into: &reading)
        } else {
          reading.metadata = try await decoders.metadata(inSidecar: path, priority: priority).laid(
            over: reading.metadata)
        }
      } catch  where !(error is CancellationError) {
        reading.warnings.append(.unreadSidecar(name: name, cause: error))
      }
    }
    return reading
  }

  /// XMP goes before it, and JSON of another shape is passed over.
  private static func read(takeout bytes: [UInt8], into reading: inout Reading) throws {
    let takeout: Takeout
    do {
      takeout = try JSONDecoder().decode(Takeout.self, from: Data(bytes))
    } catch DecodingError.dataCorrupted {
      throw SourceFileError.notJSON
    } catch is DecodingError {
      return
    }
    var written = Metadata()
    written.description = takeout.description
    reading.metadata = reading.metadata.laid(over: written.tidied)
    let seconds = takeout.photoTakenTime?.timestamp.flatMap { Int($0) }
    if let seconds, seconds > 0 { reading.fallbackTime = TakenTime(secondsSince1970: seconds) }
  }

  private static func checkSize(of path: FilePath) throws {
    guard try File(reading: path).size() <= Limits.sidecarBytes else {
      throw ImportError.tooLarge(limit: Limits.sidecarBytes)
    }
  }

  /// `IMG(1).jpg` has `IMG.jpg.supplemental-metadata(1).json`, or in older exports `IMG.jpg(1).json`.
  private static func takeoutNames(stem: String, ending: Substring) -> [String] {
    var variants = [(stem: stem, number: "")]
    if stem.hasSuffix(")"), let bracket = stem.lastIndex(of: "(") {
      variants.append((String(stem[..<bracket]), String(stem[bracket...])))
    }
    for (stem, number) in variants {
      if let edited = editedEndings.first(where: stem.hasSuffix) {
        variants.append((String(stem.dropLast(edited.count)), number))
      }
    }
    return variants.flatMap { stem, number in
      [".supplemental-metadata", ""].map {
        "\("\(stem)\(ending)\($0)".prefix(longestTakeoutStem))\(number).json"
      }
    }
  }
}
