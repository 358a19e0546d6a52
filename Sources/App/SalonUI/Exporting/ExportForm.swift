import Exchange
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// The groups of settings in the export sheet, for every format.
@MainActor
struct ExportForm {
  let rows: FormBuilder

  var groups: [SettingsGroup] {
    [
      files, names, privacy, pages, words, introduction, captions, pictures, moodBoard, board,
      document,
    ]
  }

  private var files: SettingsGroup {
    rows.group(
      tr("Pictures"), for: [.folder],
      [
        rows.toggle(tr("Resize"), \.resizes),
        longEdge.when { $0.size != nil },
        rows.choice(tr("File Type"), \.settings.codec, [(tr("As They Are"), nil)] + Self.codecs),
        quality.when { $0.converts && $0.codec != .png },
        rows.text(tr("Watermark"), \.settings.watermark),
        rows.toggle(
          tr("Turns and Crops"), subtitle: tr("Turn this off for the untouched pictures"),
          \.settings.keepsAdjustments),
      ])
  }

  private var names: SettingsGroup {
    rows.group(
      tr("Names"), for: [.folder],
      [
        rows.text(tr("File Names"), \.settings.names),
        rows.remark(tr("File names can have the fields \(TitlePattern.Field.list).")),
        rows.toggle(tr("Sections and Galleries as Folders"), \.settings.hasFolders),
        rows.toggle(
          tr("Table of Contents"), subtitle: tr("Titles and sources, in pictures.csv"),
          \.settings.hasTable),
      ])
  }

  private var privacy: SettingsGroup {
    rows.group(
      tr("What Goes Along"), for: [.folder],
      [
        rows.toggle(
          tr("Titles, Tags and Stars"), subtitle: tr("As XMP, which other programs read"),
          \.embedsLabels),
        rows.toggle(tr("Notes"), \.settings.keepsNotes).when(\.hasPlaceForNotes),
        rows.toggle(
          tr("The Files’ Own Metadata"),
          subtitle: tr("Camera and copyright. Originals also keep their captions and place names."),
          \.settings.keepsMetadata),
        rows.toggle(tr("Locations"), subtitle: tr("The GPS positions"), \.settings.keepsLocations)
          .when(\.keepsMetadata),
      ])
  }

  private var pages: SettingsGroup {
    let counts: [(String, Int?)] = ExportSettings.columnCounts.map { (count: Int) in
      (tr("About \(count)"), count)
    }
    return rows.group(
      tr("Pages"), for: [.pdf],
      [
        rows.choice(
          tr("Layout"), \.settings.layout,
          [(tr("Contact Sheet"), .sheet), (tr("One Picture a Page"), .single), (tr("Book"), .book)]),
        rows.choice(
          tr("Paper"), \.settings.paper,
          [("A4", .a4), (tr("Letter"), .letter), ("A3", .a3), ("A5", .a5), (tr("Square"), .square)]),
        rows.toggle(tr("Landscape"), \.settings.isLandscape).when { $0.paper != .square },
        rows.choice(tr("Pictures in a Row"), \.settings.columns, [(tr("Automatic"), nil)] + counts)
          .when { $0.layout == .sheet },
        rows.toggle(tr("Margins"), \.settings.hasMargins).when { $0.layout != .sheet },
        rows.toggle(tr("Cover"), \.settings.hasCover),
      ])
  }

  private var words: SettingsGroup {
    let hasByline: FormBuilder.Condition = {
      $0.format == .html || ($0.format == .pdf && ($0.hasCover || $0.layout == .sheet))
    }
    return rows.group(
      tr("Heading"), for: [.pdf, .html, .image],
      [
        rows.toggle(tr("Show Title"), \.settings.hasTitle).when { $0.format == .image },
        rows.text(tr("Title"), \.title).when { $0.format != .image || $0.hasTitle },
        rows.text(tr("Author"), \.front.author).when(hasByline),
        rows.text(tr("Date"), \.front.date).when(hasByline),
      ])
  }

  private var introduction: SettingsGroup {
    rows.group(
      tr("Introduction"), for: [.html], [rows.paragraphs(tr("Introduction"), \.front.introduction)])
  }

  private var captions: SettingsGroup {
    let hasRoom: FormBuilder.Condition = {
      $0.format == .html || $0.layout == .sheet || $0.hasMargins
    }
    return rows.group(
      tr("Captions"), for: [.pdf, .html],
      [
        rows.toggle(tr("Titles"), \.settings.hasCaptions),
        rows.toggle(tr("Numbers"), \.settings.hasNumbers),
        rows.toggle(
          tr("Credits"), subtitle: tr("The maker and the source, where they are known"),
          \.settings.hasCredits),
      ].map { $0.when(hasRoom) })
  }

  private var pictures: SettingsGroup {
    rows.group(
      tr("Pictures"), for: [.pdf, .html],
      [
        resolution.when { $0.format == .pdf },
        longEdge.when { $0.format == .html },
        rows.text(tr("Watermark"), \.settings.watermark),
      ])
  }

  private var board: SettingsGroup {
    let ofPicture = [boardSize, background, boardCodec].map { $0.when { $0.format == .image } }
    let ofPDF = [resolution, rows.text(tr("Watermark"), \.settings.watermark)].map {
      $0.when { $0.format == .pdf }
    }
    return rows.group(tr("Board"), for: [.image, .pdf], ofBoard: true, ofPicture + ofPDF)
  }

  private var moodBoard: SettingsGroup {
    let shapes: [(String, ExportSettings.Shape)] = [
      (tr("Free"), .free), (tr("Screen, 16:9"), .wide), (tr("Landscape"), .landscape),
      (tr("Square"), .square), (tr("Portrait"), .portrait),
    ]
    let spacings =
      [(tr("Automatic"), nil), (tr("None"), 0)] + Self.pixels([4, 8, 16, 24, 32, 48, 64, 96])

    return rows.group(
      tr("Board"), for: [.image],
      [
        rows.choice(tr("Shape"), \.settings.shape, shapes),
        boardSize,
        rows.choice(tr("Spacing"), \.settings.spacing, spacings),
        background, boardCodec,
      ])
  }

  private var document: SettingsGroup {
    rows.group(
      "", for: [.salon],
      [
        rows.remark(
          tr(
            "A document opens in Salon with everything in it: the originals with their locations, and your notes, tags and stars."
          ))
      ])
  }

  private static var codecs: [(title: String, value: ExportSettings.Codec?)] {
    [("JPEG", .jpeg), ("PNG", .png), ("WebP", .webp)]
  }

  private static func pixels(_ counts: [Int]) -> [(String, Int?)] {
    counts.map { (count: Int) in (tr("\(count) pixels"), count) }
  }

  private var resolution: FormBuilder.Row {
    rows.choice(
      tr("Resolution"), \.settings.size, [(tr("For Print"), nil), (tr("For Screens"), 1600)])
  }

  private var boardSize: FormBuilder.Row {
    let sizes = Self.pixels([1080, 1920, 2560, 3840, 6000, 10_000])
    return rows.choice(tr("Long Edge"), \.settings.size, [(tr("Automatic"), nil)] + sizes)
  }

  private var background: FormBuilder.Row { rows.color(tr("Background"), \.settings.background) }

  private var boardCodec: FormBuilder.Row {
    rows.choice(tr("File Type"), \.settings.codec, [(tr("Automatic"), nil)] + Self.codecs)
  }

  private var quality: FormBuilder.Row {
    rows.number(
      tr("Quality"), \.settings.quality, usual: ExportSettings.usualQuality,
      in: ExportSettings.qualities, step: 1)
  }

  private var longEdge: FormBuilder.Row {
    rows.number(
      tr("Long Edge"), subtitle: tr("In pixels"), \.settings.size, usual: ExportSheet.usualSize,
      in: ExportSettings.sizes, step: 100)
  }
}
