import GalleryModel

/// Sites whose thumbnails tell where their originals are.
enum KnownOriginals {
  private struct Rule: Sendable {
    /// Nil for any host, where the path alone identifies the software.
    let host: String?
    /// Maps the thumbnail's path components to those of better copies, the best first.
    let rewrite: @Sendable ([Substring]) -> [[Substring]]
  }

  /// The hosts of originals, for the hosts that serve only thumbnails.
  private static let originalHosts: [String: String] = [
    "thumb.wikimedia.org": "upload.wikimedia.org", "preview.redd.it": "i.redd.it",
  ]

  private static let rules: [Rule] = [
    Rule(host: nil, rewrite: mediaWiki),
    Rule(host: "i.pinimg.com", rewrite: pinterest),
    // Reddit: /title-v0-ID.jpg is /ID.jpg
    Rule(host: "preview.redd.it") { parts in
      parts.last.flatMap { $0.split(separator: "-v0-").last }.map { [[$0]] } ?? []
    },
  ]

  /// The addresses that may hold a better copy, the best first.
  static func betterCopies(of url: WebURL) -> [WebURL] {
    let authority =
      originalHosts[url.host].map { url.authority.lowercased().replacing(url.host, with: $0) }
      ?? url.authority
    return rules.filter { $0.host == nil || $0.host == url.host }
      .flatMap { $0.rewrite(url.path.split(separator: "/")) }
      .compactMap { WebURL("\(url.scheme)://\(authority)/\($0.joined(separator: "/"))") }
  }

  /// …/thumb/a/ab/X.jpg/600px-X.jpg is …/a/ab/X.jpg. The original is not the same picture if the
  /// thumbnail is of a later page (`page3-600px-…`), a translation (`langde-…`), a video or a book.
  private static func mediaWiki(_ parts: [Substring]) -> [[Substring]] {
    let tail = Array(parts.suffix(5))
    guard tail.count == 5, tail[0] == "thumb", tail[1].count == 1, tail[2].count == 2,
      tail[4].prefixMatch(of: /(lossy-|lossless-|qlow-)?(page1-)?\d+px-/) != nil
    else { return [] }
    let stills = PictureFormat.allCases.filter { !$0.isVideo }.flatMap(\.fileExtensions)
    return stills.contains(Titles.fileExtension(of: String(tail[3])))
      ? [parts.dropLast(5) + tail[1...3]] : []
  }

  /// /236x/… is /originals/…, under the extension that it was uploaded with. Not every original is served.
  private static func pinterest(_ parts: [Substring]) -> [[Substring]] {
    guard parts.count > 1, let name = parts.last.map(String.init), parts[0].contains("x"),
      let width = Int(parts[0].prefix { $0 != "x" })
    else { return [] }
    let others = ["jpg", "png", "webp", "gif"].map { "\(Titles.stem(of: name)).\($0)" }.filter {
      $0 != name
    }
    let originals: [[Substring]] = ([name] + others).map {
      ["originals"] + parts.dropFirst().dropLast() + [$0[...]]
    }
    return originals + (width < 736 ? [["736x"] + parts.dropFirst()] : [])
  }
}
