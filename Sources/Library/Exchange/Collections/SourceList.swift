import GalleryModel
import Importing
import Posix
import Texts

/// URLs or paths, one a line, with `#` comments, optional quotes and optional titles. A Geeqie
/// collection is one.
enum SourceList {
  /// Reads a list of sources. Nil for any other text, unless it `isExpected` to be a list. Relative
  /// paths start from `folder`.
  static func read(_ text: [UInt8], folder: FilePath, isExpected: Bool) throws -> [ImportPlan]? {
    guard let lines = SourceLines.lines(ofList: text) else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    let heading = String(decoding: lines.first { !$0.isEmpty } ?? [], as: UTF8.self).lowercased()
    let isGeeqie = heading.hasPrefix("#geeqie") || heading.hasPrefix("#gqview")
    let isList = isExpected || isGeeqie
    var plans: [ImportPlan] = []
    // Geeqie writes a picture's caption on the line before it.
    let captionMark = Array("#i ".utf8)
    var caption: String?
    for (index, line) in lines.enumerated() where !line.isEmpty {
      if isGeeqie, line.starts(with: captionMark) {
        caption = String(decoding: line.dropFirst(captionMark.count), as: UTF8.self)
      }
      guard line[0] != UInt8(ascii: "#") else { continue }
      var written = ListLine.plans(on: line) {
        isList ? source($0, in: folder) : SourceReference($0)
      }
      if written.isEmpty {
        guard isList else { return nil }
        guard let relative = source(line, in: folder) else {
          let shown = String(decoding: line, as: UTF8.self).afterAnyLogin.shortened(to: 60)
          throw CollectionError.notASource(line: index + 1, text: shown)
        }
        written = [relative.plan]
      }
      if let caption = caption.take() { written[0].caption = caption }
      plans += written
    }
    return plans.isEmpty && !isList ? nil : plans
  }

  /// The address in a Windows shortcut or in a desktop's link file. Nil for any other text.
  static func shortcut(in text: [UInt8]) -> ImportPlan? {
    let lines = (SourceLines.lines(ofList: text) ?? []).map { String(decoding: $0, as: UTF8.self) }
    guard lines.contains(where: ["[InternetShortcut]", "[Desktop Entry]"].contains),
      let line = lines.first(where: { $0.hasPrefix("URL=") || $0.hasPrefix("URL[$e]=") })
    else { return nil }
    return WebURL(String(line.drop { $0 != "=" }.dropFirst())).map { SourceReference.web($0).plan }
  }

  /// An address, or a path that may be relative to `folder`.
  static func source(_ text: [UInt8], in folder: FilePath) -> SourceReference? {
    guard !text.isEmpty else { return nil }
    return SourceReference(text) ?? relativePath(on: text, in: folder).map { .file($0.uri) }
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
