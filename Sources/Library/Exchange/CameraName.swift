import Synchronization

/// Titles such as `IMG_2041`, which tell a reader nothing.
package enum CameraName {
  /// Compiled once, since a slide asks for its caption in every frame of a fade or a video.
  private static let pattern: Mutex<Regex<(Substring, Substring?)>> = Mutex(
    /(?i)(IMG|_MG|_?DSC[FN]?|PXL|DJI|GOPR|VID|MVI)[-_]?\d{4}[-_\d]*|P\d{7}/)

  package static func matches(_ title: String) -> Bool {
    pattern.withLock { title.wholeMatch(of: $0) != nil }
  }
}
