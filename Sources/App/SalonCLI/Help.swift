import Localization

enum Help {
  private static let options: [(flag: Flag, usage: String, summary: String)] = [
    (.library, "--library DIR", tr("Keep the library in DIR (or set SALON_LIBRARY)")),
    (.gallery, "--gallery NAME", tr("The gallery to open, remove or restore")),
    (.json, "--json", tr("Print the result as a JSON array")),
    (.trash, "--trash", tr("List the pictures in the trash")),
    (
      .allowDuplicates, "--allow-duplicates", tr("Add a picture even if the gallery already has it")
    ),
    (.to, "--to GALLERY", tr("Move or copy into this gallery")),
    (.before, "--before ID", tr("Put them in front of this picture")),
    (.copy, "--copy", tr("Copy rather than move")), (.title, "--title TEXT", tr("The new title")),
    (.note, "--note TEXT", tr("The new note")),
    (.by, "--by ORDER", tr("name, taken, added or colour")),
    (.reverse, "--reverse", tr("The other way round")),
    (
      .format, "--format FORMAT",
      tr("folder, pdf, html, image or salon; by default, from DEST’s ending")
    ),
    (.force, "--force", tr("Replace an earlier export")),
    (.paper, "--paper PAPER", tr("a4 (the default) or letter")),
    (.layout, "--layout LAYOUT", tr("sheet (the default), or single for one picture a page")),
    (.captions, "--captions", tr("Print the titles in a PDF")),
    (.name, "--name GALLERY", tr("The imported gallery’s name")),
    (.repair, "--repair", tr("Recover a damaged database, and fetch lost originals again")),
    (.help, "-h, --help", tr("Show this help")),
    (.version, "--version", tr("Show the version")),
  ]

  static func text(for command: (any Command.Type)?, among commands: [any Command.Type]) -> String {
    var uses: [(String, String)] = (command.map { [$0] } ?? commands).map {
      ("salon \($0.name) \($0.usage)", $0.summary)
    }
    if command == nil {
      uses.insert(
        ("salon [--gallery NAME] [SOURCE...]", tr("Open the window, and add the sources")), at: 0)
    }
    let flags: [Flag] = command.map { $0.flags + [.library, .help] } ?? Flag.allCases
    return """
      \(tr("Usage:"))
      \(uses.map { "  \($0)\n      \($1)" }.joined(separator: "\n"))

      \(tr("Options:"))
      \(table(options.filter { flags.contains($0.flag) }.map { ($0.usage, $0.summary) }))

      \(tr("A SOURCE is a picture file, a folder, a web address, or - for a list on standard input."))
      \(tr("Exit status: 0 done, 1 something failed and the rest was done, 2 wrong usage."))
      """
  }

  private static func table(_ rows: [(String, String)]) -> String {
    let width: Int = rows.map(\.0.count).max() ?? 0
    return rows.map { "  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1 }.joined(
      separator: "\n")
  }
}
