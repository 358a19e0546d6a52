import CGio
import Posix
import Texts

/// Reads a command line with GOption, and writes its help. Words and values stay bytes, because a
/// file's name need not be UTF-8.
package struct OptionParser {
  package struct Option {
    let name: String
    let shortName: Unicode.Scalar?
    /// What the help calls its value. Nil for an option that takes none.
    let valueName: String?
    let summary: String

    package init(
      _ name: String, shortName: Unicode.Scalar? = nil, valueName: String?, summary: String
    ) {
      self.name = name
      self.shortName = shortName
      self.valueName = valueName
      self.summary = summary
    }
  }

  private typealias CString = UnsafeMutablePointer<CChar>
  /// Where GOption puts an option's result: a flag or a list of strings.
  private typealias Cell = UnsafeMutablePointer<UnsafeMutableRawPointer?>

  private let program: String
  private let options: [Option]

  package init(program: String, options: [Option]) {
    self.program = program
    self.options = options
  }

  /// `arguments` leaves out the program's name. An option has a value for each time that it is
  /// given, and one that takes no value has an empty one.
  package func parse(_ arguments: [[UInt8]]) throws -> (
    values: [String: [[UInt8]]], words: [[UInt8]]
  ) {
    try withContext(parameters: nil) { context, cells in
      let borrowed = ([Array(program.utf8)] + arguments).map {
        FilePath(bytes: $0).withCString(g_strdup)
      }
      defer { for text in borrowed { g_free(text) } }
      var terminated = borrowed + [nil]
      var list: UnsafeMutablePointer<CString?>? = g_strdupv(&terminated)
      defer { g_strfreev(list) }
      _ = try GLibError.check { g_option_context_parse_strv(context, &list, $0) }

      var values: [String: [[UInt8]]] = [:]
      for (index, option) in options.enumerated() {
        guard let cell = cells[index] else { continue }
        values[option.name] =
          option.valueName == nil ? [[]] : Self.takeList(cell)
      }
      return (values, Self.takeList(cells[options.count]))
    }
  }

  /// `parameters` follows the options in the usage line. The options stand between `summary` and `footer`.
  package func help(parameters: String, summary: String, footer: String) -> String {
    withContext(parameters: parameters) { context, _ in
      g_option_context_set_summary(context, summary)
      g_option_context_set_description(context, footer)
      return String(taking: g_option_context_get_help(context, 1, nil))?.trimmed ?? ""
    }
  }

  /// There is one cell for each option, and a last one for the remaining words.
  private func withContext<Value>(
    parameters: String?, _ body: (OpaquePointer?, Cell) throws -> Value
  ) rethrows -> Value {
    if g_get_prgname() == nil { g_set_prgname(program) }
    let cells = Cell.allocate(capacity: options.count + 1)
    cells.initialize(repeating: nil, count: options.count + 1)
    defer { cells.deallocate() }
    var entries = options.enumerated().map { index, option in
      Self.entry(
        option, kind: option.valueName == nil ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
        cell: cells + index)
    }
    let remaining = Option("", valueName: nil, summary: "")
    entries.append(
      Self.entry(remaining, kind: G_OPTION_ARG_FILENAME_ARRAY, cell: cells + options.count))
    entries.append(GOptionEntry())

    let context = g_option_context_new(parameters)
    defer { g_option_context_free(context) }
    // GOption's own --help would exit the process before the command is known.
    g_option_context_set_help_enabled(context, 0)
    g_option_context_add_main_entries(context, entries, nil)
    return try body(context, cells)
  }

  private static func entry(_ option: Option, kind: GOptionArg, cell: Cell) -> GOptionEntry {
    GOptionEntry(
      long_name: g_intern_string(option.name), short_name: CChar(option.shortName?.value ?? 0),
      flags: 0,
      arg: kind, arg_data: cell, description: g_intern_string(option.summary),
      arg_description: option.valueName.flatMap { g_intern_string($0) })
  }

  private static func take(_ text: CString) -> [UInt8] {
    defer { g_free(text) }
    return FilePath(cString: text).bytes
  }

  private static func takeList(_ list: UnsafeMutableRawPointer?) -> [[UInt8]] {
    defer { g_free(list) }
    var words: [[UInt8]] = []
    var next = list?.assumingMemoryBound(to: CString?.self)
    while let text = next?.pointee {
      words.append(take(text))
      next = next?.successor()
    }
    return words
  }
}
