#pragma once

namespace solverscope {

/// Reads one RemoteCommand from stdin, runs it as a child, and answers on stdout. The child and the
/// scratch folder end with the link. Returns false if the client could not be told the outcome.
bool serveRemoteCommand();

} // namespace solverscope
