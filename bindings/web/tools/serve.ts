/** `serve FOLDER PORT` */

import { serve } from "./site.js";

const [folder = ".", port] = process.argv.slice(2);
console.log(`Serving ${(await serve(folder, Number(port))).address} until Ctrl-C`);
