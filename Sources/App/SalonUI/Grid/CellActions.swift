import DragDrop
import GalleryFeatures

/// What the buttons on a heading, and on a cell without a picture, do.
@MainActor
struct CellActions {
  let adding: AddCommands
  let repairing: RepairCommands
  let pictures: PictureCommands
  let sections: SectionCommands

  let duplicates: DuplicateCommands

  func cancel(_ slot: SlotID) {
    adding.cancel(slot)
  }

  func retry(_ slot: SlotID) {
    adding.retry([slot.picture].compactMap { $0 })
  }

  func refetch(_ slot: SlotID) {
    Task { await repairing.refetch([slot.picture].compactMap { $0 }) }
  }

  func trash(_ slot: SlotID) {
    pictures.trash([slot.picture].compactMap { $0 })
  }
}

extension CellActions {
  init(of model: WindowModel) {
    self.init(
      adding: model.adding, repairing: model.repairing, pictures: model.pictures,
      sections: model.sections, duplicates: model.analysing.duplicates)
  }
}
