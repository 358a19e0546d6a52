import CGtkShim

/// Lends `body` the strings as a NULL-terminated C array.
func withStringList<Answer>(
  _ strings: [String], _ body: (UnsafeMutablePointer<UnsafePointer<CChar>?>) -> Answer
) -> Answer {
  var list: [UnsafePointer<CChar>?] = strings.map { UnsafePointer(g_strdup($0)) } + [nil]
  defer { for text in list { g_free(UnsafeMutablePointer(mutating: text)) } }
  return body(&list)
}

/// Copies a NULL-terminated C array of strings.
func strings(in list: UnsafePointer<UnsafePointer<CChar>?>?) -> [String] {
  guard let list else { return [] }
  return (0...).lazy.map { list[$0] }.prefix { $0 != nil }.compactMap {
    $0.map { String(cString: $0) }
  }
}
