<h1>Easel</h1>
