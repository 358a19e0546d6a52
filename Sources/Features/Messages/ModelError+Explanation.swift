import Analysis
import DecoderProtocol
import GLibBridge
import Importing
import Localization
import Posix

extension ModelError: Explainable {
  package var explanation: String {
    switch self {
    case .notInstalled:
      tr(
        "That needs the search model, which is not installed. Preferences and “salon index --download” can fetch it."
      )
    case .missingLibraries:
      tr(
        "The search model needs OpenBLAS and SentencePiece; install libopenblas0 and libsentencepiece0."
      )
    case .noFolder(let folder): tr("There is no folder \(folder) to hold the search model.")
    case .missingFile(let name, let folder):
      tr("The search model’s file \(name) is not in \(folder).")
    case .unreadable(let error): error.explanation
    case .pointerFile(let file):
      tr("\(file) is only Git’s pointer to the search model; fetch the file with Git LFS.")
    case .notWeights(let file): tr("\(file) is no safetensors file, and so no search model.")
    case .notATokenizer(let file): tr("\(file) is damaged, or is not the search model’s tokenizer.")
    case .truncated(let file): tr("The search model’s file \(file) is cut short; fetch it again.")
    case .damaged(let file): tr("The search model’s file \(file) is damaged; fetch it again.")
    case .otherModel(let file, let tensor):
      tr(
        "\(file) is not a SigLIP 2 model that Salon can run: its tensor \(tensor) is missing, or of another shape or type."
      )
    case .stopped: tr("The search model’s process stopped; the computer may be short of memory.")
    }
  }
}

extension ModelDownload.Failure: Explainable {
  package var explanation: String {
    switch self {
    case .wrongEndpoint(let text):
      tr("\(ModelDownload.endpointVariable) is “\(text)”, which is no web address.")
    case .noRoom(let folder, let needed, let free):
      tr(
        "The disk is too full: \(folder) needs \(Readable.size(bytes: needed)) more, and \(Readable.size(bytes: free)) is free."
      )
    case .transfer(let host, DownloadError.connectionBroke):
      tr("The connection to \(host) broke. The next download goes on from there.")
    case .transfer(_, DownloadError.hostNotFound(let host)):
      tr("The server \(host) cannot be found. Is this computer online?")
    case .transfer(let host, let cause):
      sentences(tr("The download from \(host) failed."), explain(cause))
    case .wrongHash(let name, let host):
      tr(
        "The \(name) that \(host) sent is damaged or is another file: its hash is wrong. It was thrown away."
      )
    case .otherFile(let path):
      tr("\(path) is damaged or belongs to another model. Remove it first.")
    case .alreadyRunning: tr("Another Salon is downloading it.")
    }
  }
}

extension IndexError: Explainable {
  package var explanation: String {
    let reason = cause.systemCode.map(SystemError.reason) ?? cause.message
    return tr("\(reason): the search index in \(folder) cannot be used.")
  }
}

extension Stage {
  /// What Salon is doing while it works on this stage.
  package var activity: String {
    switch self {
    case .look: tr("Reading colours")
    case .subject: tr("Looking at pictures")
    case .lettering: tr("Reading text in pictures")
    }
  }
}

/// What goes with results while the index lacks some pictures.
package func unanalysedRemark(_ count: Int) -> String {
  tr(count, "{n} picture has not been analysed yet.", "{n} pictures have not been analysed yet.")
}
