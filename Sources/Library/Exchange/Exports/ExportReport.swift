import GalleryModel

/// What a finished export holds, and what it lacks.
package struct ExportReport: Sendable {
  /// A way in which some files are not as they were asked for.
  package enum Remark: CaseIterable, Sendable {
    case lacksAdjustments
    /// A video or a very long animation was not resized, encoded or watermarked.
    case unconverted
    /// An original's metadata could not be removed otherwise.
    case encodedAnew
    /// A file with several pages was encoded anew.
    case firstPageOnly
  }

  /// How many pictures were written with their pixels.
  package internal(set) var written: Int
  /// How many had not loaded.
  package internal(set) var unloaded: Int = 0
  package internal(set) var remarks: Set<Remark> = []
  /// The pictures that were left out, in the gallery's order. Those that never loaded are not
  /// listed; see `ExportFormat.holds`.
  package internal(set) var leftOut: [LeftOutPicture] = []
}

/// A picture whose original could not be exported.
package struct LeftOutPicture: Error {
  package let picture: Picture
  package let error: any Error
}

/// What is wrong with a file in the library's `originals`.
package enum OriginalError: Error, Equatable, Sendable {
  case missing
  /// The original's size or hash is not the recorded one.
  case damaged
}
