// Runs before the first paint, so a chosen theme never flashes the other one.
document.documentElement.dataset.theme = localStorage.getItem('easel.theme') ?? 'system';
