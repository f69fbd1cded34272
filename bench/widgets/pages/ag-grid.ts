import { AllCommunityModule, ModuleRegistry, createGrid } from 'ag-grid-community';
import { root, set } from './shared.js';

ModuleRegistry.registerModules([AllCommunityModule]);
root.style.cssText = 'height:400px';
const button = ({ data }) =>
  Object.assign(document.createElement('button'), {
    textContent: 'Delete',
    onclick: () => set('deleted')(data.item),
  });
createGrid(root, {
  rowSelection: { mode: 'multiRow' },
  selectionColumnDef: { pinned: 'left' },
  columnDefs: [
    { field: 'item', pinned: 'left' },
    { field: 'price' },
    { field: 'stock', editable: true },
    { headerName: 'Actions', cellRenderer: button },
  ],
  rowData: Array.from({ length: 150 }, (_, index) => ({
    item: `Item ${index + 1}`,
    price: ((index * 37 + 11) % 150) + 1,
    stock: 3,
  })),
  onSortChanged: ({ columns }) => set('sort')(columns[0].getSort()),
  onCellValueChanged: ({ data }) => set('stock')([data.item, data.stock]),
  onSelectionChanged: ({ api }) => set('selected')(api.getSelectedRows().map(({ item }) => item)),
});
