import CLinux
import Glibc

/// A text for people. Its interpolations are `{0}`, `{1}` and so on for translators, who may reorder them.
package struct Message: ExpressibleByStringInterpolation {
  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var id: String = ""
    fileprivate var values: [String] = []

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) {
      id += literal
    }

    package mutating func appendInterpolation(_ value: some Any) {
      id += "{\(values.count)}"
      values.append("\(value)")
    }
  }

  fileprivate let parts: StringInterpolation

  package init(stringInterpolation: StringInterpolation) {
    parts = stringInterpolation
  }

  package init(stringLiteral text: String) {
    var parts = StringInterpolation(literalCapacity: 0, interpolationCount: 0)
    parts.appendLiteral(text)
    self.parts = parts
  }

  /// Fills a message's placeholders in one pass, so that braces in a title stay as they are.
  fileprivate func filling(_ pattern: UnsafePointer<CChar>, count: Int? = nil) -> String {
    let pieces: [Substring] = String(cString: pattern).split(
      separator: "{", omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(String(pieces[0])) { text, piece in
      let name: Substring = piece.prefix { $0 != "}" }
      let value: String? =
        name == "n" ? count.map(grouped) : Int(name).flatMap { parts.values.dropFirst($0).first }
      return text + (value.map { $0 + piece.dropFirst(name.count + 1) } ?? "{" + piece)
    }
  }
}

package enum Translation {
  fileprivate static let domain: String = "salon"

  /// Takes the user's language from the environment. `catalogs` is a `locale` directory.
  package static func start(catalogs: String) {
    setlocale(LC_ALL, "")
    bindtextdomain(domain, catalogs)
    bind_textdomain_codeset(domain, "UTF-8")
  }
}

/// The message in the user's language. Give it a literal: `make translations` collects them.
package func tr(_ message: Message) -> String {
  message.parts.id.withCString { message.filling(dgettext(Translation.domain, $0)) }
}

/// The form that goes with a count, for which `{n}` stands. Both forms have the same interpolations,
/// and one is enough where English has no other.
package func tr(_ count: Int, _ one: Message, _ many: Message? = nil) -> String {
  one.parts.id.withCString { singular in
    (many ?? one).parts.id.withCString {
      one.filling(dngettext(Translation.domain, singular, $0, UInt(count.magnitude)), count: count)
    }
  }
}

/// A count with the locale's mark between the thousands.
package func grouped(_ count: Int) -> String {
  guard count >= 1000 else { return "\(count)" }
  let mark = String(cString: nl_langinfo(nl_item(THOUSEP)))
  return grouped(count / 1000) + (mark.isEmpty ? "," : mark) + "\(1000 + count % 1000)".dropFirst()
}
