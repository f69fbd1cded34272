import path from 'node:path';

/** The pages behind `fixtures/trees`. `UPDATE_TREES=1 npm test` captures them again. */
export const SCREENS = {
  staff: `<h1>Staff</h1><table><tr><th>Name ▲<th>Boss<th><tr><td>Ann<td>Ben<td><button>Drop</button><tr><td><b>Ben</b> Lee<td><select><option>Eve</select><td><button>Drop</button>
    <tr><td>Eve<td>Ann<td><button title=Drop><svg width=12 height=12><path d="M0 0h9v9z"/></svg></button></table>`,
  form: `<nav><a href=/cart id=cart>Cart <b>2</b></a> <a href=/log>4s ago</a></nav><h2>Billing</h2><div><span>City:</span> <input id=f-17></div><label><input type=checkbox hidden> Gift</label><button>Save</button>
    <h2>Shipping</h2><input placeholder="Search…"><button>Save</button><button style="opacity:0">Reset</button><p>Balance: <span>-</span><span>$5.00</span></p>`,
  neighbours: `<style>.box{display:inline-block;border:1px solid;margin:4px;padding:4px}.lane{width:150px}</style>
    <aside><h3>Archive</h3></aside><h1>Fleet</h1>
    <div><span class=box><span>Van</span></span><span class=box><span>Truck</span> <button>Sell</button></span></div>
    <div><input id=road><br><small>Road</small><br><input id=town><br><small>Town</small></div>
    <p><span>Phone</span> <input id=phone></p><p><span>Fax</span> <input placeholder=Phone></p>
    <div style="display:flex"><div class="lane a"><div><b>Ready</b></div></div><div class="lane b"><div><b>Late</b></div><p>Oil change</div></div>
    <div class=box><div style="font-size:30px">17</div><div>Trips</div><div><small>2</small> <small>today</small></div></div>
    <div><div>Drivers</div><div><a href=a>Ann</a>, <a href=b>Ben</a></div></div>
    <ul class=stops><li><b>Riga</b> 9:00<li><b>Oslo</b> 11:00</ul>
    <table><tr><th>Name<th>Mentor<tr><td><input><td><input><tr><td>Ida<td>Joe<tr><td>Kim<td>Ida</table>`,
  dialog: `<button>Save</button><button>Leave</button><div style="position:fixed;inset:0;background:#0008"><div class=modal style="background:#fff;margin:99px"><p>Keep it?</p><button>Save</button></div></div>`,
};

export const treeFile = (name) => path.join(import.meta.dirname, `../fixtures/trees/${name}.json`);
