// Serves the built playground until it is interrupted.
// usage: serve FOLDER PORT
import { serve } from "./server.js";

const [folder = "", port = ""] = process.argv.slice(2);

try {
  const { url } = await serve(folder, Number(port));
  console.log(`The playground is at ${url} (Ctrl-C stops it)`);
} catch (error) {
  // A browser keeps saved games by port, so another port is not taken unasked.
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(
    code === "EADDRINUSE" ? `port ${port} is in use; choose another with --port` : message,
  );
  process.exitCode = 2;
}
