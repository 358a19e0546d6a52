import CGio

extension String {
  /// For a format that is specified in a legacy encoding, and that today's programs write in UTF-8
  /// without saying so. `encoding` is iconv's name.
  package init(cString: UnsafePointer<CChar>, ifNotUTF8 encoding: String) {
    self =
      String(validatingCString: cString) ?? String(
        taking: g_convert(cString, -1, "UTF-8", encoding, nil, nil, nil))
      ?? String(cString: cString)
  }
}
