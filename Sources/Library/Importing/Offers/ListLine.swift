import Texts

/// What a person or a program has written on a line of a list: sources, perhaps with a title.
package enum ListLine {
  package typealias Bytes = ArraySlice<UInt8>
  /// Reads what may be a source. A list in a file also knows paths that are relative to it.
  package typealias Resolve = ([UInt8]) -> SourceReference?

  /// What may stand between an address and its title, beside a tab or a space.
  private static let separators: [UInt8] = Array(",;|".utf8)
  /// Titles are looked for only in a line that a person could have meant, and not in a `data:` URI.
  private static let longestTitled: Int = 16 << 10

  /// Empty if the line names no source.
  package static func plans(on line: [UInt8], resolve: Resolve = { SourceReference($0) })
    -> [ImportPlan]
  {
    let plain = SourceReference.all(inWritten: line)
    guard plain.count <= 1, line.count <= longestTitled else { return plain.map(\.plan) }
    let entry = withoutBullet(line[...])
    let linked = markdown(entry, resolve: resolve)
    if !linked.isEmpty { return linked }
    return (fields(entry, resolve: resolve) ?? addressAndTitle(entry)).map { [$0] }
      ?? plain.map(\.plan)
  }

  private static func plan(_ source: SourceReference, title: Bytes) -> ImportPlan {
    var plan = source.plan
    plan.caption = Titles.meaningful(String(decoding: title, as: UTF8.self))
    return plan
  }

  private static func withoutBullet(_ line: Bytes) -> Bytes {
    let bullet = line.prefix(while: "-*•0123456789.)".utf8.contains)
    return line.dropFirst(bullet.count).first == UInt8(ascii: " ")
      ? line.dropFirst(bullet.count + 1) : line
  }

  /// `![title](address)` or `[title](address)`, any number of times. Of a picture in a link, the picture.
  private static func markdown(_ line: Bytes, resolve: Resolve) -> [ImportPlan] {
    var plans: [ImportPlan] = []
    var rest = line
    while rest.starts(with: "![".utf8) || rest.starts(with: "[".utf8),
      let middle = rest.firstRange(of: "](".utf8)
    {
      let title = rest[..<middle.lowerBound].drop(while: "![".utf8.contains)
      var depth = 1
      // An address may hold brackets in pairs.
      let target = rest[middle.upperBound...].prefix {
        depth += [UInt8(ascii: "("): 1, UInt8(ascii: ")"): -1][$0] ?? 0
        return depth > 0
      }
      let address = target[..<(target.firstRange(of: " \"".utf8)?.lowerBound ?? target.endIndex)]
      guard let source = resolve(SourceLines.unwrapped(Array(address))) else { break }
      plans.append(plan(source, title: title))
      rest = rest[target.endIndex...].dropFirst().drop { $0 == UInt8(ascii: " ") }
    }
    return plans
  }

  /// A row of a spreadsheet: fields with tabs between them, or with commas where quotes or a title in
  /// front leave no doubt where the address starts and ends.
  private static func fields(_ line: Bytes, resolve: Resolve) -> ImportPlan? {
    func isPlain(_ separator: UInt8) -> Bool {
      let quote = UInt8(ascii: "\"")
      return line.contains([quote, separator]) || line.contains([separator, quote])
        || (!SourceReference.startsLikeWebURL(Array(line))
          && line.contains([separator] + "http".utf8))
    }
    let tab = UInt8(ascii: "\t")
    guard let separator = line.contains(tab) ? tab : separators.first(where: isPlain),
      let row = Table.rows(in: line, separator: separator, limit: 1).first, row.count > 1,
      // A title may look like a relative path, so a whole address or path goes first.
      let index = row.firstIndex(where: { SourceReference($0) != nil })
        ?? row.firstIndex(where: { resolve($0) != nil }),
      let source = resolve(row[index])
    else { return nil }
    let others = row.indices.filter { $0 != index }.map { row[$0] }
    let title = others.first {
      !$0.allSatisfy("0123456789.".utf8.contains) && SourceReference($0) == nil
    }
    return plan(source, title: (title ?? [])[...])
  }

  /// A web address and then its title. Addresses hold commas and spaces too, so the line is cut only
  /// after a picture's extension, or before words that cannot be the rest of a path.
  private static func addressAndTitle(_ line: Bytes) -> ImportPlan? {
    func url(_ bytes: Bytes) -> WebURL? { WebURL(bytes: SourceLines.unwrapped(Array(bytes))) }
    let word = line.prefix { $0 != UInt8(ascii: " ") }
    let name = word[(word.lastIndex(of: UInt8(ascii: "/")) ?? word.startIndex)...]
    let cuts = name.indices.filter { separators.contains(name[$0]) }
    // `a.jpg;session=1` is one address.
    var cut = cuts.prefix(8).first {
      url(line[..<$0]).map { $0.hasPictureExtension && $0.query == nil } == true
        && !word[$0...].contains(UInt8(ascii: "="))
    }
    if cut == nil, word.count < line.count, let first = url(word) {
      let continuesPath =
        url(line)?.hasPictureExtension == true || line[word.endIndex...].contains(UInt8(ascii: "/"))
      let continuesQuery = first.query != nil && !startsTitle(line[word.endIndex...].dropFirst())
      guard first.hasPictureExtension || !(continuesPath || continuesQuery) else { return nil }
      let isWhole = first.hasPictureExtension && first.query == nil
      cut = cuts.last { !isWhole && startsTitle(line[($0 + 1)...]) } ?? word.endIndex
    }
    guard let cut, let address = url(line[..<cut]) else { return nil }
    let title = String(decoding: line[cut...].dropFirst(), as: UTF8.self).drop(
      while: " -–—|#".contains)
    return plan(.web(address), title: SourceLines.unwrapped(Array(title.utf8))[...])
  }

  /// Where either reading is possible, a small letter or a digit goes on with the address, as in
  /// `?crop=0,90&as=jpg,webp`.
  private static func startsTitle(_ text: Bytes) -> Bool {
    text.first.map { !"abcdefghijklmnopqrstuvwxyz0123456789_".utf8.contains($0) } ?? false
  }
}
