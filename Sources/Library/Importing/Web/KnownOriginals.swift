/// Sites whose thumbnails tell where their originals are.
enum KnownOriginals {
  private struct Rule: Sendable {
    /// Nil for any host, where the path alone identifies the software.
    let host: String?
    /// Nil if the original is on the same host.
    let originalHost: String?
    /// Maps the thumbnail's path components to the original's, or to nil if they are no thumbnail's.
    let rewrite: @Sendable ([Substring]) -> [Substring]?
  }

  private static let rules: [Rule] = [
    // MediaWiki: …/thumb/a/ab/X.jpg/600px-X.jpg is …/a/ab/X.jpg
    Rule(host: nil, originalHost: nil) { parts in
      let tail = Array(parts.suffix(5))
      guard tail.count == 5, tail[0] == "thumb", tail[1].count == 1, tail[2].count == 2,
        tail[4].contains("px-")
      else { return nil }
      return parts.dropLast(5) + tail[1...3]
    },
    // Pinterest: /236x/… is /originals/…
    Rule(host: "i.pinimg.com", originalHost: nil) { parts in
      guard let size = parts.first, size.first?.isNumber == true, size.contains("x") else {
        return nil
      }
      return ["originals"] + parts.dropFirst()
    },
    // Reddit: /title-v0-ID.jpg is /ID.jpg
    Rule(host: "preview.redd.it", originalHost: "i.redd.it") { parts in
      parts.last.flatMap { $0.split(separator: "-v0-").last }.map { [$0] }
    },
  ]

  static func original(of url: WebURL) -> WebURL? {
    for rule in rules where rule.host == nil || rule.host == url.host {
      guard let parts = rule.rewrite(url.path.split(separator: "/")) else { continue }
      return WebURL(
        "\(url.scheme)://\(rule.originalHost ?? url.authority)/\(parts.joined(separator: "/"))"
      )
    }
    return nil
  }
}
