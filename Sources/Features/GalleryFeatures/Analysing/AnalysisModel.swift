import Scheduling

/// The parts of a window that rest on the analysis of pictures, wired to each other.
@MainActor
package struct AnalysisModel {
  package let status: AnalysisStatus
  package let likeness: LikenessCommands
  package let duplicates: DuplicateCommands
  package let palette: PaletteReader
  package let fieldTarget: SearchTarget
  /// For the button that opens the field.
  package let buttonTarget: SearchTarget

  private let reactions: [Reaction]

  init(
    library: LibraryModel, editor: WindowEditor, selection: SelectionModel, viewing: ViewerModel,
    colors: ColorCommands, hint: DropHint
  ) {
    let (finding, navigation) = (colors.finding, editor.navigation)
    status = AnalysisStatus(
      models: library.models, service: library.analysing, finding: finding, navigation: navigation,
      preferences: library.preferences)
    likeness = LikenessCommands(
      analysis: library.analysis, importer: library.importer, reader: library.backgroundReader,
      editor: editor,
      selection: selection, viewing: viewing, finding: finding, status: status)
    duplicates = DuplicateCommands(editor: editor, selection: selection)
    palette = PaletteReader(analysis: library.analysis)
    fieldTarget = SearchTarget(likeness: likeness, colors: colors, hint: hint)
    buttonTarget = SearchTarget(likeness: likeness, colors: colors, hint: hint)

    finding.didOpen = { [weak status] in status?.catchUp() }

    finding.willClose = { [weak status] in status?.barWillClose() }
    reactions = [
      Reaction(status.followModel),
      Reaction { [service = library.analysing] in service.prefer(navigation.home) },
    ]
  }
}
