import path from 'node:path';

/** The pages behind `fixtures/trees`. `UPDATE_TREES=1 npm test` captures them again. */
export const SCREENS = {
  staff: `<h1>Staff</h1><table><tr><th>Name ▲<th>Boss<th><tr><td>Ann<td>Ben<td><button>Drop</button><tr><td><b>Ben</b> Lee<td><select><option>Eve</select><td><button>Drop</button>
    <tr><td>Eve<td>Ann<td><button title=Drop><svg width=12 height=12><path d="M0 0h9v9z"/></svg></button></table>`,
  form: `<nav><a href=/cart id=cart>Cart <b>2</b></a> <a href=/log>4s ago</a></nav><h2>Billing</h2><div><span>City:</span> <input id=f-17></div><label><input type=checkbox hidden> Gift</label><button>Save</button>
    <h2>Shipping</h2><input placeholder="Search…"><button>Save</button><button style="opacity:0">Reset</button><p>Balance: <span>-</span><span>$5.00</span></p>`,
  dialog: `<button>Save</button><button>Leave</button><div style="position:fixed;inset:0;background:#0008"><div class=modal style="background:#fff;margin:99px"><p>Keep it?</p><button>Save</button></div></div>`,
};

export const treeFile = (name) => path.join(import.meta.dirname, `../fixtures/trees/${name}.json`);
