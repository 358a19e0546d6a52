import Exchange
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// Everything that a window's menus, buttons and shortcuts can ask for. `definition` is the one table
/// of titles, keys and enablement; `ActionPerformer` says what each does.
enum WindowAction: Hashable {
  case addPictures, addURL, paste, importCollection, importFolder
  case undo, redo, save
  case newGallery, nameNewGallery, renameGallery, deleteGallery
  case newChildGallery, duplicateGallery, nestGallery, unnestGallery, useAsCover, resetCover
  case editQuery, saveQuery, showInside, renameTag, deleteTag
  case stars(Int)
  case flag(Marks.Flag, advancing: Bool = false)
  case tag, retitle, writeNote
  case groupSection, startSection, renameSection, foldSection, foldAllSections
  case sectionToGallery, dissolveSection, trashSection
  case selectAll, selectNone, cut, copy, copyImage, retry, refetch, showInGallery, openSource,
    openWith
  case moveToStart, moveEarlier, moveLater, moveToEnd
  case sort(PictureOrder)
  case chooseGallery(moves: Bool)
  case shelve, unshelve, openShelf, placeShelf, clearShelf
  case trash, restore, deleteForever, emptyTrash
  case export(ExportFormat)
  case exportShown, exportSelection, exportGallery
  case print(ExportSettings.Layout)
  case zoomIn, zoomOut, sidebar, details, search, filter, captions, numbers, slideshow, fullScreen,
    back
  case toggleSearch, toggleFilter
  case findLike, showMore, sortByLikeness, chooseColor, chooseModel, duplicates, keep, keepApart
  case compare, takeOut, mirror, grey, eyedropper, filmstrip, blankPage
  case turnLeft, turnRight, flipHorizontally, flipVertically, crop, revert, swapCropSides, resetCrop
  case copyOriginal, saveOriginal
  case present, autoAdvance, loop, slideCaptions, presenterWindow
  case board, referenceWindow, referencePicture, backUp
  case onBoard(BoardAction)
  case newWindow, preferences, manual, shortcuts, about, close, quit

  /// The groups of the shortcuts window.
  enum Topic: CaseIterable {
    case pictures, marks, ordering, sections, shelf, viewing, board, adjusting, presenting, general
  }

  struct Definition {
    /// What a menu calls it.
    let title: String
    /// Written as `<Control>z`. Menus and the shortcuts window show the first.
    var keys: [String] = []
    var needs: Requirement = .nothing
    /// The action's group in the shortcuts window, or nil to leave it out.
    var topic: Topic?
  }

  /// The actions that take no value, in the order of the shortcuts window. Of those that share a key,
  /// the first that is enabled gets it.
  static let all: [WindowAction] =
    [.board, .referenceWindow] + BoardAction.all.map(onBoard) + [
      .shelve, .unshelve, .openShelf, .placeShelf, .clearShelf,
      .addPictures, .addURL, .cut, .copy, .copyImage, .paste, .selectAll, .selectNone, .trash,
      .undo,
      .redo,
      .flag(.pick), .flag(.reject), .flag(.unflagged), .tag, .retitle, .writeNote,
      .moveEarlier, .moveLater, .moveToStart, .moveToEnd,
      .groupSection, .startSection, .foldSection, .foldAllSections, .sectionToGallery,
      .zoomIn, .zoomOut, .present, .slideshow, .fullScreen, .details, .search, .filter, .findLike,
      .showMore, .duplicates, .keep, .keepApart, .sortByLikeness, .chooseColor, .chooseModel,
      .numbers,
      .filmstrip,
      .sidebar,
      .compare, .takeOut, .mirror, .grey, .eyedropper, .blankPage,
      .turnLeft, .turnRight, .flipHorizontally, .flipVertically, .crop, .revert, .swapCropSides,
      .resetCrop,
      .copyOriginal, .saveOriginal, .autoAdvance, .loop, .slideCaptions, .presenterWindow,
      .nameNewGallery, .renameGallery, .duplicateGallery, .nestGallery, .exportShown,
      .print(.sheet), .save,
      .newWindow, .preferences, .manual, .shortcuts,
      .close, .quit, .newGallery,
      .importCollection, .deleteGallery, .retry, .refetch, .showInGallery, .openSource, .openWith,
      .chooseGallery(moves: false), .chooseGallery(moves: true), .restore, .deleteForever,
      .emptyTrash,
      .print(.single), .exportSelection, .exportGallery, .captions, .back, .about, .importFolder,
      .toggleSearch, .toggleFilter,
      .newChildGallery, .unnestGallery, .useAsCover, .resetCover, .editQuery, .saveQuery,
      .showInside, .renameTag, .deleteTag,
      .renameSection, .dissolveSection, .trashSection, .referencePicture, .backUp,
    ] + ExportFormat.allCases.map(export) + Marks.starRange.map(stars)
    + Marks.Flag.allCases.map { .flag($0, advancing: true) }

  /// The name of the window's GTK action, such as `add-pictures`. Other programs can activate it
  /// over D-Bus, so a released name never changes.
  var name: String {
    switch self {
    case .addURL: "add-address"
    case .importCollection: "import"
    case .moveToStart: "move-start"
    case .moveToEnd: "move-end"
    case .sort: ValueAction.sort.rawValue
    case .stars(let count): "stars-\(count)"
    case .flag(let flag, let advancing): "flag-\(flag.rawValue)" + (advancing ? "-and-advance" : "")
    case .export(let format): "export-\(format.rawValue)"
    case .print(let layout): "print-\(layout.rawValue)"
    case .chooseGallery(let moves): moves ? "move-to-other" : "copy-to-other"
    case .onBoard(let action): "board-" + action.name
    default: Self.name(ofCase: self)
    }
  }

  static func name(ofCase value: some Hashable) -> String {
    String(describing: value).map { $0.isUppercase ? "-" + $0.lowercased() : "\($0)" }.joined()
  }

  @MainActor
  var definition: Definition {
    switch self {
    case .addPictures:
      Definition(title: tr("Add Pictures…"), keys: ["<Control>o"], topic: .pictures)
    case .addURL: Definition(title: tr("Add from Address…"), keys: ["<Control>l"], topic: .pictures)
    case .paste:
      Definition(title: tr("Paste"), keys: ["<Control>v", "<Shift>Insert"], topic: .pictures)
    case .importCollection: Definition(title: tr("Import Collection…"))
    // Undo is never disabled: the edit that is to be undone may still be on its way to the library.
    case .undo: Definition(title: tr("Undo"), keys: ["<Control>z"], topic: .pictures)
    case .redo:
      Definition(title: tr("Redo"), keys: ["<Control><Shift>z", "<Control>y"], topic: .pictures)
    case .save:
      Definition(
        title: tr("Confirm That Everything Is Saved"), keys: ["<Control>s"], topic: .general)

    // This one asks for no name. It is in no menu, and is there for other programs.
    case .newGallery: Definition(title: tr("New Gallery"))
    case .nameNewGallery:
      Definition(title: tr("New Gallery"), keys: ["<Control>n"], topic: .general)
    case .renameGallery:
      Definition(title: tr("Rename Gallery"), keys: ["F2"], needs: .anyGallery, topic: .general)
    case .deleteGallery: Definition(title: tr("Move to Trash"), needs: .anyGallery)
    case .importFolder: Definition(title: tr("Import Folder as Galleries…"))
    case .newChildGallery: Definition(title: tr("New Gallery Inside"), needs: .gallery)
    case .duplicateGallery:
      Definition(
        title: tr("Duplicate Gallery"), keys: ["<Control>d"], needs: .anyGallery, topic: .general)
    case .nestGallery:
      Definition(
        title: tr("Move into Gallery…"), keys: ["<Control>m"], needs: .anyGallery, topic: .general)
    case .unnestGallery:
      Definition(title: tr("Move Up a Level"), keys: ["<Control><Shift>m"], needs: .nestedGallery)
    case .useAsCover: Definition(title: tr("Use as Cover"), needs: .possibleCover)
    case .resetCover: Definition(title: tr("Use First Picture as Cover"), needs: .chosenCover)
    case .editQuery: Definition(title: tr("Edit Query"), needs: .smartGallery)
    case .showInside: Definition(title: tr("Show All Pictures Inside"), needs: .parentGallery)
    case .saveQuery:
      Definition(
        title: tr("Save as Smart Gallery"), keys: ["<Control><Shift>s"], needs: .savableQuery)
    case .renameTag: Definition(title: tr("Rename or Merge"), keys: ["F2"], needs: .tag)
    case .deleteTag: Definition(title: tr("Remove from All Pictures"), needs: .tag)
    case .stars(let count):
      Definition(
        title: count == 0 ? tr("No Stars") : MarkChange.stars(count).spoken, keys: ["\(count)"],
        needs: .liveSelection)
    case .flag(let flag, let advancing): Self.flagging(flag, advancing: advancing)
    case .tag: Definition(title: tr("Tag…"), keys: ["t"], needs: .liveSelection, topic: .marks)
    case .retitle: Definition(title: tr("Retitle…"), keys: ["F2"], needs: .nameable, topic: .marks)
    case .writeNote:
      Definition(
        title: tr("Write a Note"), keys: ["<Shift>F2"], needs: .liveSelection, topic: .marks)

    case .groupSection:
      Definition(
        title: tr("New Section…"), keys: ["<Control>g"], needs: .ownOrder, topic: .sections)
    case .startSection:
      Definition(
        title: tr("Start Section Here…"), keys: ["s"], needs: .reorderableSelection,
        topic: .sections)
    case .renameSection: Definition(title: tr("Rename Section…"), needs: .section)
    case .foldSection:
      Definition(
        title: tr("Fold or Unfold"), keys: ["f"], needs: .foldableSection, topic: .sections)
    case .foldAllSections:
      Definition(
        title: tr("Fold or Unfold All"), keys: ["<Shift>f"], needs: .sections, topic: .sections)
    case .sectionToGallery:
      Definition(
        title: tr("Make Gallery of Section"), keys: ["<Control><Shift>g"], needs: .section,
        topic: .sections)
    case .dissolveSection: Definition(title: tr("Dissolve Section"), needs: .section)
    case .trashSection: Definition(title: tr("Move to Trash"), needs: .section)
    case .cut:
      Definition(title: tr("Cut"), keys: ["<Control>x"], needs: .liveSelection, topic: .pictures)

    case .selectAll: Definition(title: tr("Select All"), keys: ["<Control>a"], topic: .pictures)
    case .selectNone:
      Definition(
        title: tr("Select None"), keys: ["<Control><Shift>a"], needs: .selection, topic: .pictures)
    case .copyImage:
      Definition(
        title: tr("Copy as Image"), keys: ["<Control><Shift>c"], needs: .readyPicture,
        topic: .pictures)
    case .copy:
      Definition(
        title: tr("Copy"), keys: ["<Control>c", "<Control>Insert"], needs: .selection,
        topic: .pictures)
    case .retry: Definition(title: tr("Retry"), needs: .failedPicture)
    case .refetch: Definition(title: tr("Fetch Again"), needs: .missingOriginal)
    case .showInGallery: Definition(title: tr("Show in Gallery"), needs: .liveSelection)
    case .openSource: Definition(title: tr("Open Source Page"), needs: .webPage)
    case .openWith: Definition(title: tr("Open With…"), needs: .readyPicture)

    case .moveToStart: Self.moving(tr("Move to Start"), key: "Home")
    case .moveEarlier: Self.moving(tr("Move Earlier"), key: GridKey.backward)
    case .moveLater: Self.moving(tr("Move Later"), key: GridKey.forward)
    case .moveToEnd: Self.moving(tr("Move to End"), key: "End")
    case .sort(let order): Definition(title: Self.title(of: order), needs: .ownOrder)
    case .chooseGallery: Definition(title: tr("Other Gallery…"), needs: .liveSelection)

    case .shelve:
      Definition(title: tr("Put on Shelf"), keys: ["b"], needs: .shelvableSelection, topic: .shelf)
    case .unshelve:
      Definition(
        title: tr("Take off Shelf"), keys: ["Delete"], needs: .shelfSelection, topic: .shelf)
    case .openShelf: Definition(title: tr("Open Shelf"), keys: ["<Control>b"], topic: .shelf)
    case .placeShelf:
      Definition(
        title: tr("Place Shelf’s Pictures Here"), keys: ["<Shift>b"], needs: .placeableShelf,
        topic: .shelf)
    case .clearShelf:
      Definition(
        title: tr("Clear Shelf"), keys: ["<Control><Shift>b"], needs: .filledShelf, topic: .shelf)

    case .trash:
      Definition(
        title: tr("Move to Trash"), keys: ["Delete"], needs: .liveSelection, topic: .pictures)
    case .restore: Definition(title: tr("Restore"), needs: .trashedSelection)
    case .deleteForever:
      Definition(
        title: tr("Delete Forever…"), keys: ["Delete", "<Shift>Delete"], needs: .trashedSelection)
    case .emptyTrash: Definition(title: tr("Empty Trash…"), needs: .filledTrash)

    case .exportShown:
      Definition(title: tr("Export or Print…"), keys: ["<Control>e"], topic: .general)
    case .exportSelection: Definition(title: tr("Export Selection…"), needs: .selection)
    case .exportGallery: Definition(title: tr("Export…"))
    // These open the sheet on one format. They are in no menu, and are there for other programs.
    case .export(let format): Definition(title: format.title)
    case .print(.sheet):
      Definition(title: tr("Print Contact Sheet…"), keys: ["<Control>p"], topic: .general)
    case .print: Definition(title: tr("Print One a Page…"))

    case .zoomIn:
      Definition(
        title: tr("Larger Pictures"), keys: ["<Control>plus", "<Control>equal", "<Control>KP_Add"],
        topic: .viewing)
    case .zoomOut:
      Definition(
        title: tr("Smaller Pictures"), keys: ["<Control>minus", "<Control>KP_Subtract"],
        topic: .viewing)
    case .sidebar: Definition(title: tr("Galleries"), keys: ["F9"], topic: .viewing)
    case .details:
      Definition(title: tr("Details"), keys: ["<Control>i", "<Alt>Return"], topic: .viewing)
    case .search: Definition(title: tr("Search"), keys: ["<Control>f"], topic: .viewing)
    case .filter:
      Definition(title: tr("Filter"), keys: ["<Control><Shift>f", "slash"], topic: .viewing)
    // The keys go to the field of a bar that is open, while these buttons close it.
    case .toggleSearch: Definition(title: tr("Search"))
    case .toggleFilter: Definition(title: tr("Filter"))
    case .findLike:
      Definition(title: tr("More Like This"), keys: ["l"], needs: .readyPicture, topic: .viewing)
    case .showMore:
      Definition(
        title: tr("Show Weaker Matches"), keys: ["<Shift>l"], needs: .subject, topic: .viewing)
    case .sortByLikeness: Definition(title: tr("By Likeness"), needs: .ownOrder)
    case .chooseColor: Definition(title: tr("Other Colour…"))
    case .chooseModel: Definition(title: tr("Choose Folder…"))
    case .duplicates:
      Definition(title: tr("Duplicates"), keys: ["<Control><Shift>d"], topic: .viewing)
    case .keep: Definition(title: tr("Keep Selected"), keys: ["k"], needs: .duplicates)
    case .keepApart: Definition(title: tr("Not Duplicates"), keys: ["<Shift>k"], needs: .duplicates)
    case .captions: Definition(title: tr("Captions"))
    case .numbers: Definition(title: tr("Position Numbers"), keys: ["n"], topic: .viewing)
    // This one advances and loops by itself. It is in no menu, and is there for other programs.
    case .slideshow: Definition(title: tr("Present"), needs: .pictures)
    case .present:
      Definition(
        title: tr("Present"), keys: ["F5", "<Shift>F5"], needs: .pictures, topic: .presenting)
    case .autoAdvance: Definition(title: tr("Advance by Itself"))
    case .loop: Definition(title: tr("Loop"))
    case .slideCaptions: Definition(title: tr("Captions"))
    case .presenterWindow: Definition(title: tr("Speaker Notes"), needs: .presentation)
    case .compare: Definition(title: tr("Compare"), keys: ["c"], needs: .selection, topic: .viewing)
    case .takeOut:
      Definition(
        title: tr("Take out of Comparison"), keys: ["BackSpace"], needs: .comparison,
        topic: .viewing)
    case .mirror: Definition(title: tr("View Mirrored"), keys: ["m"], topic: .viewing)
    case .grey: Definition(title: tr("View in Grey"), keys: ["g"], topic: .viewing)
    case .eyedropper:
      Definition(title: tr("Pick a Colour"), keys: ["i"], needs: .viewablePicture, topic: .viewing)
    case .filmstrip: Definition(title: tr("Filmstrip"), keys: ["F9"], needs: .viewer)
    case .blankPage:
      Definition(
        title: tr("Insert Blank Page"), keys: ["Insert"], needs: .ownOrder, topic: .ordering)
    case .turnLeft: Self.adjusting(tr("Turn Left"), keys: ["bracketleft", "<Control><Shift>r"])
    case .turnRight: Self.adjusting(tr("Turn Right"), keys: ["bracketright", "<Control>r"])
    case .flipHorizontally: Self.adjusting(tr("Flip Left to Right"), keys: ["h"])
    case .flipVertically: Self.adjusting(tr("Flip Top to Bottom"), keys: ["v"])
    case .crop:
      Definition(title: tr("Crop…"), keys: ["r"], needs: .croppablePicture, topic: .adjusting)
    case .revert:
      Definition(
        title: tr("Revert to Original"), keys: ["<Shift>r"], needs: .revertibleSelection,
        topic: .adjusting)
    case .swapCropSides: Definition(title: tr("Swap Width and Height"))
    case .resetCrop: Definition(title: tr("Whole Picture"))
    case .copyOriginal: Definition(title: tr("Copy Original"), needs: .adjustedPicture)
    case .saveOriginal: Definition(title: tr("Save Original…"), needs: .soleAdjustedPicture)
    case .fullScreen: Definition(title: tr("Full Screen"), keys: ["F11"], topic: .viewing)
    case .back: Definition(title: tr("Back"), keys: ["Escape"])

    case .board: Definition(title: tr("Board"), keys: ["w"], needs: .anyGallery, topic: .board)
    case .onBoard(let action): action.definition
    case .referenceWindow:
      Definition(
        title: tr("Reference Window"), keys: ["<Shift>w"], needs: .reference, topic: .board)
    case .referencePicture:
      Definition(title: tr("Open in Reference Window"), needs: .croppablePicture)
    case .backUp: Definition(title: tr("Back Up Library…"))
    case .newWindow:
      Definition(title: tr("New Window"), keys: ["<Control><Shift>n"], topic: .general)
    case .preferences:
      Definition(title: tr("Preferences"), keys: ["<Control>comma"], topic: .general)
    case .manual: Definition(title: tr("Manual"), keys: ["F1"], topic: .general)

    case .shortcuts:
      Definition(title: tr("Keyboard Shortcuts"), keys: ["<Control>question"], topic: .general)
    case .about: Definition(title: tr("About Salon"))
    case .close: Definition(title: tr("Close Window"), keys: ["<Control>w"], topic: .general)
    case .quit: Definition(title: tr("Quit"), keys: ["<Control>q"], topic: .general)
    }
  }

  /// The title without the ellipsis that announces a dialog.
  @MainActor
  var plainTitle: String { definition.title.replacing("…", with: "") }

  private static func moving(_ title: String, key: String) -> Definition {
    Definition(title: title, keys: ["<Alt>\(key)"], needs: .movable, topic: .ordering)
  }

  private static func adjusting(_ title: String, keys: [String]) -> Definition {
    Definition(title: title, keys: keys, needs: .liveSelection, topic: .adjusting)
  }

  private static func flagging(_ flag: Marks.Flag, advancing: Bool) -> Definition {
    let (title, key) =
      switch flag {
      case .pick: (tr("Pick"), "p")
      case .reject: (tr("Reject"), "x")
      case .unflagged: (tr("Unflag"), "u")
      }
    return Definition(
      title: title, keys: [advancing ? "<Shift>" + key : key], needs: .liveSelection,
      topic: advancing ? nil : .marks)
  }

  private static func title(of order: PictureOrder) -> String {
    switch order {
    case .name: tr("By Name")
    case .taken: tr("By Date Taken")
    case .added: tr("By Date Added")
    case .colour: tr("By Colour")
    case .reverse: tr("Reverse")
    case .shuffle: tr("Shuffle")
    }
  }

}
