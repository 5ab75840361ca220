# Each verb of pai_guard/effects/inline, with the calls that mean it. docs/inline-code.md explains the names.
read: >-
  fs.readFile fs.readFileSync fs.createReadStream fs.readJson fs.readJsonSync Deno.readTextFile Deno.readTextFileSync
  Deno.readFile Deno.readFileSync file.text file.json file.bytes file.arrayBuffer file.on
stdin: "@process.stdin @Bun.stdin"
write: >-
  fs.writeFile fs.writeFileSync fs.outputFile fs.outputFileSync fs.writeJson fs.writeJsonSync Bun.write
  Deno.writeTextFile Deno.writeTextFileSync Deno.writeFile Deno.writeFileSync
append-file: fs.appendFile fs.appendFileSync file.write
empty: fs.truncate fs.truncateSync
make-folder: fs.mkdir fs.mkdirSync Deno.mkdir Deno.mkdirSync
change-mode: fs.chmod fs.chmodSync
open: fs.open fs.openSync
open-to-write: fs.createWriteStream
file: Bun.file
delete: fs.rm fs.rmSync fs.unlink fs.unlinkSync Deno.remove Deno.removeSync file.delete
delete-folder: fs.rmdir fs.rmdirSync
delete-tree: >-
  fs.remove fs.removeSync fs.emptyDir fs.emptyDirSync rimraf rimraf.sync rimraf.rimraf rimraf.rimrafSync del
  del.deleteSync del.deleteAsync
move: fs.rename fs.renameSync fs.move fs.moveSync Deno.rename Deno.renameSync
copy: fs.copyFile fs.copyFileSync Deno.copyFile Deno.copyFileSync
copy-tree: fs.cp fs.cpSync fs.copy fs.copySync
link: fs.symlink fs.symlinkSync
change-folder: process.chdir Deno.chdir
glob: fs.globSync glob.sync glob.globSync fast-glob.sync
child-names: fs.readdirSync fs.readdir
temporary: fs.mkdtemp fs.mkdtempSync Deno.makeTempDir Deno.makeTempDirSync
temp-root: os.tmpdir
shell: $ Bun.$ bun.$ zx.$ shelljs.exec
shell-captured: child_process.exec child_process.execSync execa.execaCommand execa.execaCommandSync
run-captured: >-
  child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync execa execa.execa
  execa.execaSync Bun.spawn Bun.spawnSync Deno.Command Deno.run
evaluate: eval Function vm.runInThisContext vm.runInNewContext
print: >-
  console.log console.error console.info console.warn console.dir console.table process.stdout.write
  process.stderr.write print printjson
fetch: fetch atob axios.get https.get http.get
buffer: Buffer.from
load-env: dotenv.config process.loadEnvFile
database: pg.Client pg.Pool mysql.createConnection mysql2.createConnection mongodb.MongoClient Mongo connect
database-file: better-sqlite3 sqlite3.Database sqlite.DatabaseSync bun:sqlite.Database
sql: >-
  .query .execute .$executeRaw .$executeRawUnsafe .$queryRawUnsafe .raw .unsafe database.exec database.run
  database.prepare
drop: .dropDatabase .dropCollection .dropTable .dropTableIfExists database.drop
flush: .flushall .flushAll .flushdb .flushDb
delete-rows: .deleteMany database.remove
update-rows: .updateMany
database-command: database.runCommand database.adminCommand
import: require import
module: "@fs.promises @fs.default"
same: >-
  text.toString text.text text.quiet list.sort util.promisify Promise.all Promise.resolve @text.stdout
string: String path.normalize
derive: JSON.stringify util.inspect btoa
name: Date.now crypto.randomUUID @process.pid
path-join: path.join
absolute: path.resolve fs.realpathSync
parent: path.dirname
basename: path.basename
suffix: path.extname
home: os.homedir
cwd: process.cwd Deno.cwd
environment: "@process.env @Bun.env @Deno.env"
variable: Deno.env.get
argv: "@process.argv"
interpreter: "@process.execPath"
strip: .trim
lower: .toLowerCase
upper: .toUpperCase
replace: .replaceAll
split: .split
join: list.join
slice: .slice .substring
get: object.get
keys: Object.keys
values: Object.values
entries: Object.entries
append: list.push
contains: .includes
search: object.test
starts-with: .startsWith
ends-with: .endsWith
each: .forEach .map .flatMap
filter: .filter
then: .then
