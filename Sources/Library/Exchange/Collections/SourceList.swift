import GalleryModel
import Importing
import Posix
import Texts

/// Addresses or paths, one a line, with `#` comments and optional quotes. A Geeqie collection is one.
enum SourceList {
  /// Nil if it is some other text, unless it `isExpected` to be a list.
  static func read(_ text: TextPayload, folder: FilePath, isExpected: Bool) throws
    -> [ImportPlan]?
  {
    let most: Int = 4 * Limits.itemsInDrop
    let lines: [[UInt8]] = text.lines(limit: most, keepingBlank: true)
    guard lines.count < most else { throw CollectionError.tooManyItems(limit: Limits.itemsInDrop) }
    let heading = String(decoding: lines.first { !$0.isEmpty } ?? [], as: UTF8.self)
      .lowercased()
    let isDeclared: Bool =
      isExpected || heading.hasPrefix("#geeqie") || heading.hasPrefix("#gqview")
    var plans: [ImportPlan] = []
    for (index, line) in lines.enumerated() where !line.isEmpty && line[0] != UInt8(ascii: "#") {
      let written: [SourceReference] = SourceReference.all(inWritten: line)
      guard written.isEmpty else {
        plans += written.map(\.plan)
        continue
      }
      guard isDeclared else { return nil }
      let unwrapped: [UInt8] = TextPayload.unwrapped(line)
      let entry: [UInt8] = unwrapped.isEmpty ? line : unwrapped
      // A relative path looks like any other text, so it counts only if it ends or is found like a picture.
      let relative: FilePath = folder.appending(FilePath(bytes: entry))
      guard
        FileSystem.exists(relative)
          || (Titles.hasPictureExtension(relative.name) && !SourceReference.isMeantAsURL(entry))
      else {
        let shown = String(decoding: line, as: UTF8.self).afterAnyLogin.shortened(to: 60)
        throw CollectionError.notASource(line: index + 1, text: shown)
      }
      plans.append(SourceReference.file(relative.uri).plan)
    }
    return plans.isEmpty && !isDeclared ? nil : plans
  }
}
