import CGio
import GLibBridge
import Localization
import Posix
import Texts

/// Wrong usage: exit status 2.
package struct UsageError: Error, CustomStringConvertible {
  package let description: String

  init(_ description: String) {
    self.description = description
  }

  init(_ command: any Command.Type) {
    description = tr("the form is “salon \(command.name) \(command.usage)”")
  }
}

enum Flag: String, CaseIterable {
  case library, gallery, json, trash, help, version, to, before, copy, title, note, by, reverse
  case format, force, paper, layout, captions, name, repair
  case allowDuplicates = "allow-duplicates"

  var takesValue: Bool {
    [.library, .gallery, .to, .before, .title, .note, .by, .format, .paper, .layout, .name]
      .contains(self)
  }
}

/// The flags and the other words of a command line, as GOption reads them. Words stay bytes,
/// because a file's name need not be UTF-8.
struct ParsedArguments {
  private(set) var words: [[UInt8]] = []
  private(set) var values: [Flag: [UInt8]] = [:]

  /// `arguments` leaves out the program's name.
  init(_ arguments: [[UInt8]]) throws(UsageError) {
    let flags: [Flag] = Flag.allCases
    // One cell for each flag's result, and a last one for the remaining words.
    let cells: UnsafeMutablePointer<UnsafeMutableRawPointer?> = .allocate(capacity: flags.count + 1)
    cells.initialize(repeating: nil, count: flags.count + 1)
    defer { cells.deallocate() }
    var entries: [GOptionEntry] = flags.enumerated().map { index, flag in
      Self.entry(
        flag.rawValue, short: flag == .help ? "h" : "\0",
        kind: flag.takesValue ? G_OPTION_ARG_FILENAME : G_OPTION_ARG_NONE, cell: cells + index)
    }
    entries += [
      Self.entry("", short: "\0", kind: G_OPTION_ARG_FILENAME_ARRAY, cell: cells + flags.count),
      GOptionEntry(),
    ]
    try Self.parse(arguments, entries: entries)

    for (index, flag) in flags.enumerated() {
      guard let cell = cells[index] else { continue }
      values[flag] = flag.takesValue ? Self.take(cell.assumingMemoryBound(to: CChar.self)) : []
    }
    var word: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? = cells[flags.count]?
      .assumingMemoryBound(to: UnsafeMutablePointer<CChar>?.self)
    while let text = word?.pointee {
      words.append(Self.take(text))
      word = word?.successor()
    }
    g_free(cells[flags.count])
  }

  func has(_ flag: Flag) -> Bool { values[flag] != nil }

  func text(_ flag: Flag) -> String? { values[flag].map { String(decoding: $0, as: UTF8.self) } }

  private static func parse(_ arguments: [[UInt8]], entries: [GOptionEntry]) throws(UsageError) {
    let context: OpaquePointer? = g_option_context_new(nil)
    defer { g_option_context_free(context) }
    g_option_context_set_help_enabled(context, 0)
    g_option_context_add_main_entries(context, entries, nil)
    let borrowed: [UnsafeMutablePointer<CChar>?] = ([Array("salon".utf8)] + arguments).map {
      FilePath(bytes: $0).withCString { g_strdup($0) }
    }
    defer { for text in borrowed { g_free(text) } }
    var terminated: [UnsafeMutablePointer<CChar>?] = borrowed + [nil]
    var list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? = g_strdupv(&terminated)
    defer { g_strfreev(list) }
    do {
      _ = try GLibError.check { g_option_context_parse_strv(context, &list, $0) }
    } catch {
      throw UsageError("\(error)".lowercasingFirstLetter)
    }
  }

  private static func entry(
    _ name: String, short: Unicode.Scalar, kind: GOptionArg, cell: UnsafeMutableRawPointer
  )
    -> GOptionEntry
  {
    GOptionEntry(
      long_name: g_intern_string(name), short_name: CChar(short.value), flags: 0, arg: kind,
      arg_data: cell,
      description: nil, arg_description: nil)
  }

  private static func take(_ text: UnsafeMutablePointer<CChar>) -> [UInt8] {
    defer { g_free(text) }
    return FilePath(cString: text).bytes
  }
}
