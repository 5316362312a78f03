// Reloads the page when the server has a newer build than the one it came from.

const script = new URL(import.meta.url);
const retryMilliseconds = 500;

function listen() {
  const socket = new WebSocket(new URL("builds", script).href.replace(/^http/, "ws"));
  socket.addEventListener("message", (event) => {
    if (event.data !== script.searchParams.get("build")) {
      location.reload();
    }
  });
  // The server may be restarting.
  socket.addEventListener("close", () => setTimeout(listen, retryMilliseconds));
}

listen();
