import Posix
import Scheduling

/// A file for each picture, and a table of what is known about them.
enum FolderWriter {
  static func write(_ job: ExportJob, to path: FilePath) async throws -> Set<ExportReport.Remark> {
    let stems = try FileStems.all(of: job.items, settings: job.settings)
    let maker = FileMaker(settings: job.settings, originals: job.originals)
    let (folder, table) = try await BlockingQueue.files.run { _ in
      let folder = try OutgoingFolder(at: path, originals: job.originals)
      return (
        folder, job.settings.hasTable ? try PictureList(in: folder, settings: job.settings) : nil
      )
    }
    var remarks: Set<ExportReport.Remark> = []
    try await job.eachPicture { index, item in
      let file = try await maker.file(for: item)
      let entries = try await BlockingQueue.files.run { _ in
        try folder.write(file, as: stems[index])
      }
      return (entries: entries, remarks: file.remarks)
    } finish: { index, item, written in
      remarks.formUnion(written.remarks)
      try await BlockingQueue.files.run { _ in
        try folder.list(written.entries)
        try table?.add(item, number: index + 1, file: written.entries[0].name)
      }
    }
    if table != nil {
      try await BlockingQueue.files.run { _ in try folder.list(finished: PictureList.name) }
    }
    return remarks
  }
}
