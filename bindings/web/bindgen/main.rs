//! `xxgame-bindgen MODULE FOLDER`: wasm-bindgen's own step. Its version must be the module's, which
//! `Cargo.lock` ensures here and an installed program would not.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: xxgame-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("xxgame").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)?)
}
