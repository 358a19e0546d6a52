import GalleryModel
import Importing
import Posix
import Texts

/// URLs or paths, one a line, with `#` comments and optional quotes. A Geeqie collection is one.
enum SourceList {
  /// Reads a list of sources. Nil for any other text, unless it `isExpected` to be a list. Relative
  /// paths start from `folder`.
  static func read(_ text: [UInt8], folder: FilePath, isExpected: Bool) throws -> [ImportPlan]? {
    guard let lines = SourceLines.lines(ofList: text) else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    let heading = String(decoding: lines.first { !$0.isEmpty } ?? [], as: UTF8.self).lowercased()
    let isList = isExpected || heading.hasPrefix("#geeqie") || heading.hasPrefix("#gqview")
    var plans: [ImportPlan] = []
    for (index, line) in lines.enumerated() where !line.isEmpty && line[0] != UInt8(ascii: "#") {
      let written = SourceReference.all(inWritten: line)
      if !written.isEmpty {
        plans += written.map(\.plan)
      } else if !isList {
        return nil
      } else if let path = relativePath(on: line, in: folder) {
        plans.append(SourceReference.file(path.uri).plan)
      } else {
        let shown = String(decoding: line, as: UTF8.self).afterAnyLogin.shortened(to: 60)
        throw CollectionError.notASource(line: index + 1, text: shown)
      }
    }
    return plans.isEmpty && !isList ? nil : plans
  }

  /// Any text could be a relative path, so it counts only if it exists or has a picture's extension.
  private static func relativePath(on line: [UInt8], in folder: FilePath) -> FilePath? {
    let entry = SourceLines.unwrapped(line)
    let path = folder.appending(FilePath(bytes: entry))
    if FileSystem.exists(path) { return path }
    return Titles.hasPictureExtension(path.name) && !SourceReference.isMeantAsURL(entry)
      ? path : nil
  }
}
