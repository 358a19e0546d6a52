import Exchange
import GalleryFeatures
import GtkBridge

/// Makes rows that are bound to an export sheet's choices, and are shown only while they apply.
@MainActor
final class FormBuilder {
  typealias Condition = (ExportSettings) -> Bool
  typealias Path<Value> = ReferenceWritableKeyPath<ExportSheet, Value>

  struct Row {
    let widget: Widget
    var applies: Condition = { _ in true }

    func when(_ condition: @escaping Condition) -> Row { Row(widget: widget, applies: condition) }
  }

  private let sheet: ExportSheet
  private var updates: [@MainActor () -> Void] = []
  private var numberRows: [NumberRow] = []

  init(_ sheet: ExportSheet) {
    self.sheet = sheet
  }

  /// Brings every row in step with the sheet.
  func update() {
    for update in updates { update() }
  }

  /// Takes the numbers that are still being typed.
  func commit() {
    for row in numberRows { row.commit() }
  }

  /// It is hidden along with the last of its rows.
  func group(_ title: String, for formats: Set<ExportFormat>, ofBoard: Bool = false, _ rows: [Row])
    -> SettingsGroup
  {
    let group = SettingsGroup(title, rows: rows.map(\.widget))
    updates.append { [sheet] in
      for row in rows { row.widget.isVisible = row.applies(sheet.settings) }
      group.isVisible =
        formats.contains(sheet.settings.format) && ofBoard == sheet.drawsBoard
        && rows.contains(where: \.widget.isVisible)
    }
    return group
  }

  func toggle(_ title: String, subtitle: String = "", _ path: Path<Bool>) -> Row {
    let row = SwitchRow(title, subtitle: subtitle) { [sheet] in sheet[keyPath: path] = $0 }
    updates.append { [sheet] in row.show(sheet[keyPath: path]) }
    return Row(widget: row)
  }

  /// A value that is none of the options shows as the first.
  func choice<Value: Equatable>(
    _ title: String, _ path: Path<Value>, _ options: [(title: String, value: Value)]
  ) -> Row {
    let titles = options.map(\.title)
    let row = ChoiceRow(title, options: titles) { [sheet] in
      sheet[keyPath: path] = options[$0].value
    }
    updates.append { [sheet] in
      row.show(titles, selected: options.firstIndex { $0.value == sheet[keyPath: path] } ?? 0)
    }
    return Row(widget: row)
  }

  /// `usual` is shown for nil.
  func number(
    _ title: String, subtitle: String = "", _ path: Path<Int?>, usual: Int,
    in range: ClosedRange<Int>, step: Int
  ) -> Row {
    let row = NumberRow(title, subtitle: subtitle, range: range, step: step) { [sheet] in
      sheet[keyPath: path] = $0
    }
    numberRows.append(row)
    updates.append { [sheet] in row.show(sheet[keyPath: path] ?? usual) }
    return Row(widget: row)
  }

  func text(_ title: String, _ path: Path<String>) -> Row {
    let row = EntryRow(title) { [sheet] in sheet[keyPath: path] = $0 }
    updates.append { [sheet] in row.show(sheet[keyPath: path]) }
    return Row(widget: row)
  }

  func paragraphs(_ title: String, _ path: Path<String>) -> Row {
    let area = TextArea().named(title).styled("card", "paragraphs").sized(height: 110)
    area.text = sheet[keyPath: path]
    area.onChange { [sheet, weak area] in sheet[keyPath: path] = area?.text ?? "" }
    return Row(widget: area)
  }

  func color(_ title: String, _ path: Path<UInt32>) -> Row {
    let row = ColorRow(title) { [sheet] in sheet[keyPath: path] = $0 }
    updates.append { [sheet] in row.show(sheet[keyPath: path]) }
    return Row(widget: row)
  }

  func remark(_ text: String) -> Row {
    Row(widget: Label(text).wrapping().leading().styled("dim-label", "caption", "form-remark"))
  }
}
