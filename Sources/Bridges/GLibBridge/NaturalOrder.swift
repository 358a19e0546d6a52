import CGio
import Glibc

/// Sorts names as a file manager does: by the locale's alphabet, and with 2 before 10.
package struct NaturalOrder: Comparable {
  /// The C locale sorts by code point, which would put "Äpfel" after "Zebra".
  private static let localeHasAlphabet: Bool = {
    let name = setlocale(LC_COLLATE, nil).map { String(cString: $0) } ?? "C"
    return name != "C" && name != "POSIX" && !name.hasPrefix("C.")
  }()

  /// Only the start of a name is compared, since normalising a long run of accents is quadratic.
  private static let longestName: Int = 1000

  /// Keys sort as their bytes do.
  package let key: [UInt8]
  private let name: String

  package init(_ name: String) {
    self.name = String(name.unicodeScalars.prefix(Self.longestName))
    let sortable = Self.localeHasAlphabet ? self.name : self.name.foldedForSearch
    let made = g_utf8_collate_key_for_filename(sortable, -1)
    defer { g_free(made) }
    key = made.map { Array(UnsafeRawBufferPointer(start: $0, count: strlen($0))) } ?? []
  }

  package static func < (left: NaturalOrder, right: NaturalOrder) -> Bool {
    left.key == right.key ? left.name < right.name : left.key.lexicographicallyPrecedes(right.key)
  }
}
