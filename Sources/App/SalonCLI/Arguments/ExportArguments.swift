import Exchange
import GalleryModel
import Texts

/// The options of `salon export`, as settings.
struct ExportArguments {
  /// Each new option, and the formats that it goes with. One that would do nothing is refused, since somebody
  /// may be relying on it. The older options are taken with any format.
  private static let formatsOfFlag: KeyValuePairs<Flag, Set<ExportFormat>> = [
    .size: rendered, .encode: [.folder, .html, .image], .quality: rendered,
    .watermark: [.folder, .pdf, .html],
    .names: [.folder], .folders: [.folder], .xmp: [.folder], .noTable: [.folder],
    .unadjusted: [.folder],
    .noMetadata: rendered, .noNotes: rendered, .noLocation: rendered,
    .landscape: [.pdf], .cover: [.pdf], .columns: [.pdf], .noMargins: [.pdf],
    .numbers: [.pdf, .html], .credits: [.pdf, .html], .title: [.pdf, .html, .image],
    .author: [.pdf, .html],
    .date: [.pdf, .html], .intro: [.html], .background: [.image], .spacing: [.image],
    .shape: [.image], .board: [.image, .pdf],
  ]
  /// A board has its own layout, and no words but its own.
  private static let flagsAgainstBoard: [Flag] = [
    .nested, .paper, .layout, .captions, .landscape, .cover, .columns, .noMargins, .numbers,
    .credits, .title, .author, .date, .spacing, .shape,
  ]
  private static let rendered: Set<ExportFormat> = [.folder, .pdf, .html, .image]

  static let flags: [Flag] =
    [.format, .force, .json, .nested, .paper, .layout, .captions] + formatsOfFlag.map(\.key)

  private(set) var settings: ExportSettings
  private(set) var front: FrontMatter = FrontMatter()

  /// `name` is that of the destination.
  init(_ arguments: Arguments, name: String) throws {
    guard let format = try arguments.choice(.format) ?? ExportFormat(name: name) else {
      throw UsageError.unknownFormat(name: name)
    }
    if let stray = Self.formatsOfFlag.first(where: { arguments.has($0) && !$1.contains(format) }) {
      throw UsageError.flagNotForFormat(stray.key, format: format.rawValue)
    }
    if arguments.has(.board), let stray = Self.flagsAgainstBoard.first(where: arguments.has) {
      throw UsageError.conflictingFlags(.board, stray)
    }
    settings = ExportSettings(format)
    try readPictures(from: arguments)
    try readFiles(from: arguments)
    try readPages(from: arguments)
    if format == .image { try readMoodBoard(from: arguments, name: name) }
  }

  private mutating func readPictures(from arguments: Arguments) throws {
    settings.size = try arguments.number(
      .size, in: settings.format == .image ? ExportSettings.boardSizes : ExportSettings.sizes)
    settings.codec = try arguments.choice(.encode)
    settings.quality = try arguments.number(.quality, in: ExportSettings.qualities)
    settings.watermark = arguments.text(.watermark) ?? ""
    // A quality is of no use to an original, so it asks for a new file of the full size.
    if settings.format == .folder, settings.quality != nil, !settings.converts {
      settings.codec = .jpeg
    }
    settings.keepsAdjustments = !arguments.has(.unadjusted)
  }

  private mutating func readFiles(from arguments: Arguments) throws {
    if try arguments.pattern(.names) != nil {
      settings.names = arguments.text(.names) ?? settings.names
    }
    settings.hasFolders = arguments.has(.folders)
    settings.hasTable = !arguments.has(.noTable)
    settings.keepsMetadata = !arguments.has(.noMetadata)
    settings.keepsNotes = !arguments.has(.noNotes)
    settings.keepsLocations = !arguments.has(.noLocation)
    if arguments.has(.xmp) || (settings.converts && settings.keepsMetadata) {
      settings.labels = .embedded
    } else if !settings.keepsMetadata {
      settings.labels = .withheld
    }
  }

  private mutating func readPages(from arguments: Arguments) throws {
    settings.paper = try arguments.choice(.paper) ?? settings.paper
    settings.layout = try arguments.choice(.layout) ?? settings.layout
    settings.columns = try arguments.number(.columns, in: ExportSettings.columnCounts)
    settings.isLandscape = arguments.has(.landscape)
    settings.hasCover = arguments.has(.cover)
    settings.hasMargins = !arguments.has(.noMargins)
    settings.hasCaptions = arguments.has(.captions)
    settings.hasNumbers = arguments.has(.numbers)
    settings.hasCredits = arguments.has(.credits)
    front.title = arguments.text(.title) ?? ""
    front.author = arguments.text(.author) ?? ""
    front.date = arguments.text(.date) ?? ""
    front.introduction = arguments.text(.intro) ?? ""
  }

  private mutating func readMoodBoard(from arguments: Arguments, name: String) throws {
    let named = ExportSettings.Codec(name: name)
    if let named, let codec = settings.codec, named != codec {
      throw UsageError.otherExtension(name: name, codec: codec.rawValue)
    }
    settings.codec = named ?? settings.codec
    settings.hasTitle = arguments.has(.title)
    settings.spacing = try arguments.number(.spacing, in: ExportSettings.spacings)
    settings.shape = try arguments.choice(.shape) ?? settings.shape
    guard let text = arguments.text(.background) else { return }
    guard let color = UInt32(hexCode: text.trimmed)
    else {
      throw UsageError.wrongColor(given: text)
    }
    settings.background = color
  }
}
