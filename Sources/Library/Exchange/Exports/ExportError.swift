import Posix

/// Why nothing was exported. A failed write is a `SystemError` instead.
package enum ExportError: Error {
  case nothingToExport
  case insideLibrary(path: FilePath)
  case notAFolder(path: FilePath)
  case isAFolder(path: FilePath)
  case notRegularFile(path: FilePath)
  case notWritable(path: FilePath)
  /// The caller did not allow replacing.
  case alreadyExists(path: FilePath)
  /// The folder is no earlier export, or has been worked in since.
  case holdsOtherFiles(path: FilePath)
  /// The export would lack pictures that the one at `path` may hold the last copies of.
  case wouldReplaceWithLess(path: FilePath, leftOut: [LeftOutPicture])
  case allLeftOut(leftOut: [LeftOutPicture])
  /// A document this large could not be opened again.
  case tooManyPictures(limit: Int)
  /// A document with this much in titles, notes and URLs could not be opened again. The limit is in
  /// bytes.
  case textsTooLarge(limit: Int)
  /// The print dialog's ranges lie past the last page.
  case noSuchPages(count: Int)

  /// The pictures to name beside the explanation.
  package var leftOut: [LeftOutPicture] {
    switch self {
    case .wouldReplaceWithLess(_, let leftOut), .allLeftOut(let leftOut): leftOut
    default: []
    }
  }
}
