import GalleryModel

/// What a finished export holds, and what it lacks.
package struct ExportReport: Sendable {
  /// How many pictures were written with their pixels.
  package let written: Int
  /// How many had not loaded.
  package let unloaded: Int
  /// Whether a file was written without the adjustments of its picture.
  package let lacksAdjustments: Bool
  /// The pictures that were left out, in the gallery's order. Those that never loaded are not
  /// listed; see `ExportFormat.holds`.
  package let leftOut: [LeftOutPicture]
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
