/// Makes titles into file names that are safe on any file system, and distinct in one folder.
package struct FileNames {
  /// Leaves room under the usual 255 bytes for an extension, a number, and a receiver's "(copy)".
  private static let longestStem: Int = 200

  private var taken: Set<String> = []
  private var nextNumber: [String: Int] = [:]

  package init() {}

  /// A name that has not been taken before. Without an extension it is only a stem.
  package mutating func take(_ title: String, fileExtension: String? = nil) -> String {
    let stem: String = Self.stem(for: title)
    let ending: String = fileExtension.map { "." + $0 } ?? ""
    var name = stem + ending
    let key: String = name.lowercased()
    while !taken.insert(name.lowercased()).inserted {
      nextNumber[key, default: 1] += 1
      name = "\(stem) (\(nextNumber[key, default: 1]))\(ending)"
    }
    return name
  }

  /// `001 Title`, which sorts right in any file manager.
  package static func numberedStem(_ number: Int, of count: Int, title: String, digits: Int = 3)
    -> String
  {
    "\(padded(number, of: count, digits: digits)) \(stem(for: title))"
  }

  /// A number with as many digits as `count` has, and at least `digits`.
  package static func padded(_ number: Int, of count: Int, digits: Int = 3) -> String {
    String(repeating: "0", count: max("\(count)".count, digits) - "\(number)".count) + "\(number)"
  }

  package static func stem(for title: String) -> String {
    var stem = ""
    for scalar in title.unicodeScalars {
      let isUnsafe: Bool =
        scalar.isUnsafeInALine || "/\\:*?\"<>|".unicodeScalars.contains(scalar)
      let safe: Unicode.Scalar = isUnsafe ? "_" : scalar
      guard stem.utf8.count + safe.utf8.count <= longestStem else { break }
      // A leading dot hides a file, and a leading dash reads as an option.
      if !stem.isEmpty || !". -".unicodeScalars.contains(safe) { stem.unicodeScalars.append(safe) }
    }
    while stem.last == " " || stem.last == "." { stem.removeLast() }
    return stem.isEmpty ? "Picture" : stem
  }
}
