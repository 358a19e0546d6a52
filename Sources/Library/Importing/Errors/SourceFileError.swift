/// Why a file or folder, local or remote, cannot be read. It is stored as part of `ImportError`.
package enum SourceFileError: Error, Codable, Equatable, Sendable {
  case missing
  /// A pipe, a device or a dangling link.
  case notRegular
  case permissionDenied
  case nameTooLong
  case notMounted
  case unsupportedLocation
  /// The file was written to while it was being copied.
  case changed
  /// A sidecar that ends in `.json`.
  case notJSON
  /// A folder whose files would be added twice, as originals and as thumbnails, and without their folders.
  case eagleLibrary
  /// Any other failure, in GIO's words.
  case other(message: String)
}
