import GLibBridge
import Localization

/// Every option of every command. Scripts rely on these names: add, but never rename or remove.
enum Flag: String, CaseIterable {
  case library, gallery, json, trash
  case allowDuplicates = "allow-duplicates"
  case to, before, copy, title, note, by, reverse, format, force, paper, layout, captions, name,
    repair
  case rotate, flip, crop, revert
  case size, encode, quality, names, watermark, xmp, folders, unadjusted, nested
  case landscape, cover, numbers, credits, columns, author, date, intro, background, spacing, shape
  case noMetadata = "no-metadata"
  case noNotes = "no-notes"
  case noLocation = "no-location"
  case noTable = "no-table"
  case noMargins = "no-margins"
  case labels, stars, flag, tag, untag, pattern, limit
  case `in`, top, query, section, above, last, dissolve, fold, unfold
  case copyOf = "copy-of"
  case coverPicture = "cover-picture"
  case verify, board
  case help, version

  case model, download, like, duplicates
  case removeModel = "remove-model"
  case find, show
  case searchProvider = "search-provider"

  var valueName: String? { usage.valueName }
  var summary: String { usage.summary }
  var takesValue: Bool { valueName != nil }

  var option: OptionParser.Option {
    OptionParser.Option(
      rawValue, shortName: self == .help ? "h" : nil, valueName: valueName, summary: summary)
  }

  /// A flag takes a value if it has a name for it.
  private var usage: (valueName: String?, summary: String) {
    switch self {
    case .library: ("DIR", tr("Keep the library in DIR (or set SALON_LIBRARY)"))
    case .gallery: ("NAME", tr("The gallery to open, remove or restore"))
    case .json: (nil, tr("Print the result as a JSON array"))
    case .trash: (nil, tr("List the pictures in the trash"))
    case .allowDuplicates: (nil, tr("Add a picture even if the gallery already has it"))
    case .to: ("GALLERY", tr("Move or copy into this gallery"))
    case .before: ("ID", tr("Put them in front of this picture"))
    case .copy: (nil, tr("Copy rather than move"))
    case .title: ("TEXT", tr("The new title, or an export’s title"))
    case .note: ("TEXT", tr("The new note"))
    case .by: ("ORDER", tr("name, taken, added, colour, likeness, shuffle or reverse"))
    case .reverse: (nil, tr("The other way round"))
    case .format:
      ("FORMAT", tr("folder, pdf, html, image or salon; by default, from DEST’s extension"))
    case .force: (nil, tr("Replace an earlier export, or a backup that has changed"))
    case .paper: ("PAPER", tr("a4 (the default), letter, a3, a5 or square"))
    case .layout: ("LAYOUT", tr("sheet (the default), single for one picture a page, or book"))
    case .captions: (nil, tr("Show the titles in a PDF or a web page"))
    case .size: ("PIXELS", tr("The longer side; no picture is enlarged"))
    case .encode: ("CODEC", tr("Encode anew as jpeg, png or webp"))
    case .quality: ("N", tr("The quality of JPEG and WebP, from 1 to 100"))
    case .names: ("PATTERN", tr("Name the files by a pattern, such as “{gallery} {n}”"))
    case .watermark: ("TEXT", tr("Write this in a corner of each picture"))
    case .xmp: (nil, tr("Embed the titles, tags and stars in originals too"))
    case .folders: (nil, tr("Make folders of sections and nested galleries"))
    case .unadjusted: (nil, tr("Leave out turns, flips and crops"))
    case .nested: (nil, tr("Include the galleries inside"))
    case .landscape: (nil, tr("Turn the paper sideways"))
    case .cover: (nil, tr("Start with a cover"))
    case .numbers: (nil, tr("Number the pages and the pictures"))
    case .credits: (nil, tr("Name each picture’s maker and source"))
    case .columns: ("N", tr("About this many pictures in a row of a contact sheet"))
    case .author: ("TEXT", tr("The author’s name"))
    case .date: ("TEXT", tr("The date, as it is to be shown"))
    case .intro: ("TEXT", tr("The introduction of a web page"))
    case .background: ("RRGGBB", tr("The colour behind a mood board"))
    case .spacing: ("PIXELS", tr("The gap between a mood board’s pictures"))
    case .shape: ("SHAPE", tr("free (the default), wide, landscape, square or portrait"))
    case .noMetadata: (nil, tr("Leave out all metadata"))
    case .noNotes: (nil, tr("Leave out the notes"))
    case .noLocation: (nil, tr("Leave out where the pictures were taken"))
    case .noTable: (nil, tr("Leave out pictures.csv"))
    case .noMargins: (nil, tr("Let each picture fill its page"))
    case .name: ("NAME", tr("The name of the imported gallery, or a section’s new name"))
    case .stars: ("0-5", tr("The number of stars"))
    case .flag: ("FLAG", tr("pick, reject or none"))
    case .tag: ("TAG", tr("Add this tag; may be given several times"))
    case .untag: ("TAG", tr("Take this tag off; may be given several times"))
    case .rotate: ("DEGREES", tr("Turn clockwise by 90, 180 or 270"))
    case .flip: (nil, tr("Flip left to right"))
    case .crop: ("X,Y,WIDTH,HEIGHT", tr("Crop, in pixels of the picture as turned and flipped"))
    case .revert: (nil, tr("Take away turns, flips and the crop"))

    case .pattern: ("PATTERN", tr("Retitle by a pattern, such as “{gallery} {n}”"))
    case .limit: ("N", tr("List at most N pictures"))
    case .in: ("PARENT", tr("Put the gallery inside this one"))
    case .top: (nil, tr("Put the gallery at the top level"))
    case .query: ("QUERY", tr("What a smart gallery shows"))
    case .section: ("SECTION", tr("Put them at the end of this section"))
    case .above: ("NAME", tr("Move it in front of this section or gallery"))
    case .last: (nil, tr("Move it to the end"))
    case .dissolve: (nil, tr("Remove the heading, and keep its pictures"))
    case .fold: (nil, tr("Fold the section"))
    case .unfold: (nil, tr("Unfold the section"))
    case .copyOf: ("GALLERY", tr("Duplicate this gallery"))
    case .coverPicture: ("ID", tr("The gallery’s cover, or none for its first picture"))
    case .repair: (nil, tr("Recover a damaged database, and fetch lost originals again"))
    case .labels:
      (nil, tr("Take over the titles, notes, tags and stars that are written in the files"))
    case .model: ("DIR", tr("Use the search model in DIR (or set SALON_MODEL)"))
    case .download: (nil, tr("Download the search model first"))
    case .removeModel: (nil, tr("Delete the downloaded search model, and analyse nothing"))
    case .like: ("ID|FILE", tr("Find the pictures that resemble this one"))
    case .duplicates: (nil, tr("List the groups of near copies"))
    case .verify: (nil, tr("Read all of an earlier backup again, and mend what is damaged"))
    case .board: (nil, tr("Export the gallery’s board, as one picture or a PDF"))
    case .find: ("QUERY", tr("Open the window on this search"))
    case .show: ("ID", tr("Open the window at this picture"))
    case .searchProvider: (nil, tr("Answer GNOME Shell’s search, as the desktop does by itself"))

    case .help: (nil, tr("Show this help"))
    case .version: (nil, tr("Show the version"))
    }
  }
}
