import Exchange
import GalleryModel
import Localization

/// Settings under a name.
package struct ExportPreset: Codable, Equatable, Sendable {
  package let name: String
  package let settings: ExportSettings
}

/// What the export sheet remembers. It is part of the preferences, so no field may be renamed, and a new one
/// must be optional.
struct ExportMemory: Codable, Equatable {
  var format: ExportFormat = .folder
  /// The user's own.
  var presets: [ExportPreset] = []
  /// The URI of the folder that the last export went to.
  var folder: String?
  /// The last settings of each format, by its raw value.
  private var settings: [String: ExportSettings] = [:]
  /// By the galleries' IDs.
  private var fronts: [String: FrontMatter] = [:]
  /// The author that was typed last, who is offered for any gallery.
  private var author: String = ""

  /// Those that come with Salon are on the paper that the user chose last.
  var builtInPresets: [ExportPreset] {
    var web = ExportSettings.first(for: .folder)
    web.size = ExportSheet.usualSize
    web.codec = .jpeg
    web.hasTable = false
    var sheet = ExportSettings.first(for: .pdf)
    sheet.paper = self[.pdf].paper
    var book = sheet
    book.layout = .book
    book.hasCover = true
    return [
      ExportPreset(name: tr("Originals"), settings: .first(for: .folder)),
      ExportPreset(name: tr("For the Web"), settings: web),
      ExportPreset(name: tr("Contact Sheet"), settings: sheet),
      ExportPreset(name: tr("Portfolio Book"), settings: book),
    ]
  }

  subscript(format: ExportFormat) -> ExportSettings {
    get { settings[format.rawValue]?.withinLimits ?? .first(for: format) }
    set { settings[format.rawValue] = newValue }
  }

  subscript(frontOf gallery: GalleryID?) -> FrontMatter {
    get {
      var unwritten = FrontMatter()
      unwritten.author = author
      return gallery.flatMap { fronts["\($0.rawValue)"] } ?? unwritten
    }
    set {
      if newValue.author != self[frontOf: gallery].author { author = newValue.author }
      if let gallery { fronts["\(gallery.rawValue)"] = newValue }
    }
  }
}

extension ExportSettings {
  /// How the window starts out. Nothing private leaves unless it is chosen.
  static func first(for format: ExportFormat) -> ExportSettings {
    var settings = ExportSettings(format)
    settings.labels = .withheld
    settings.keepsNotes = false
    settings.keepsLocations = false
    settings.hasCaptions = format == .pdf || format == .html
    settings.hasNumbers = format == .pdf
    settings.hasTitle = format == .image
    settings.size = format == .html ? 2400 : nil
    return settings
  }

  /// The preferences are a file that anyone can edit.
  var withinLimits: ExportSettings {
    func limit(_ number: Int?, to range: ClosedRange<Int>) -> Int? {
      number.map { min(max($0, range.lowerBound), range.upperBound) }
    }
    var settings = self
    settings.size = limit(size, to: format == .image ? Self.boardSizes : Self.sizes)
    settings.quality = limit(quality, to: Self.qualities)
    settings.columns = limit(columns, to: Self.columnCounts)
    settings.spacing = limit(spacing, to: Self.spacings)
    return settings
  }
}
