// Each source repeats what stands between « and ». A space stands wherever a line break or a comment may. ¶ is a line break.
const times = (source: string) => (count: number) =>
  source.replaceAll(/«(.*?)»/gs, (_, link) => link.repeat(count)).replaceAll('¶', '\n');

const sourcesOf = (language: string, lines: string) =>
  lines
    .trim()
    .split('\n')
    .map((source) => ({ language, source, repeat: times(source) }));

export const NESTED = [
  ...sourcesOf(
    'ts',
    `
x = «( »1« )»
x = «[ 0 , »1« ]»
x = «{ a : 1 , b : »1« }»
x = «f ( ')' , "]" , /[)/]\\// , »1« )»
x = «a [ »1« ]»
x = «[ ... »a« ]»
x = «\`}\${ »1« }\`»
x = «import ( »a« )»
x = «function ( ) { a ; return(»1«) }»
x = «{ a ( ) { x = »1« } }»
x = «class { a = »1« }»
x = «class { a ( ) { x = »1« } }»
x = «class extends »A« { }»
x = «( a = »1« )=> 1»
x = «@ ( »a« ) class { }»
x = «@ new »a
let «{ a : [ »a« ] }» = 1
«{ a ; »«}»
«function f ( ) { »«}»
«namespace A { »«}»
«switch ( a ) { case 1 : »«}»
«try { »«} finally { }»
x = «a === 1 ? f ( 1 , 1 ) : »1
x = «a ? »1« : 1»
x = «a ? ';' : »1
x = «a ? f<A , B>( ) : »1
x = «a ? b / 2 : c ? d! / 2 : e ? f++ / 2 : »1
x = «a ? { } / 2 : »1
x = «a ? function b ( ) { } : »1
x = «a ? b in c : d ? { } as e : »1
x = «a ? class implements B , C { } : »1
x = «a ? @ b class { } : »1
x = «a ? b > c: »1
x = «a ? b . if : c ? d . case : »1
x = «a=> »1
x = «( a , b )=> »1
x = «async a=> »1
x = «<T , U>( )=> »1
«a = »1
«a ||= »1
«a >>= »1
«{ a , b } = [ c , d ] = »1
«! »1
«- »1
«~ + »1
«++ »a
«typeof void delete »a
«await »1
function* f ( ) { «yield* »1 }
«new »A
«1 ** »1
«1 + »1
«'a,b' + »1
«a && »1
«a ?? »1
«a < »1
«a > »1
«a << 1 >> »1
«a instanceof »b
«<A>»a
a« . a»
a« ?. a»
1.« . a»
a« ( 1 , 2 )»
a« [ 0 ]»
a« \`;\`»
a«!»
a« as A<B , C>»
(((((«( »a« )»)))))« . a . a . a»
«a : »1
«if ( a ) »1
«if ( a ) /[/*]/ ; else »1
«if ( a ) b , c ; else »1
«if ( a ) { } else »1
«if ( a ) x = 1 ; else b : c : »1
«if ( a ) do b ; while ( a ) ; else »1
«if ( a ) try { } catch { } finally { } else »1
«while ( a ) »1
«for ( ; ; ) »1
«for await ( a of b ) »1
«do »;« while ( a ) ;»
namespace A« . A» { }
type X = «A<B , »C« >»
type X = «A<<T , U>( ) => »C« >»
type X = «( »B« )»
type X = «[ A , »B« ]»
type X = «{ a : 1 ; b ( ) : »B« }»
type X = «{ [ K in A ] : »B« }»
type X = «( a , b ) => »B
type X = «new ( a : »B« ) => B»
type X = «A extends B<C , D> ? E : »B
type X = «keyof »B
type X = «? »B
type X = «! »B
type X = A«[ ]»
type X = A« . A»
type X = A extends «infer A extends »B ? 1 : 1
type X = «<T extends »B« >( ) => B»
type X = «\`\${ »B« }\`»
type X = ( ) => «this is »B
type X = ( ) => «asserts a is »B
type X = «import ( "a" )<»B« >»
`,
  ),
  ...sourcesOf(
    'tsx',
    `
x = «<a>»«</a>»
x = «<>»«</>»
x = «<a>it's ; ) , // \` /*»«</a>»
x = «<a>();»«</a>»
x = «<a>();»
x = «<a b="/>" c={ 1 } >»«</a>»
x = «<a b=»""« />»
x = «<a b={ »1« } />»
x = «<a>{ »1« }</a>»
x = <a« . a» />
x = <a<«A<B , »C«>»> />
x = «a ? <b>it's ; \`</b> : »1
x = «a ? <b<( ) => void> c='"' /> : »1
x = «a ? <T ,>( b : T )=> 1 : »1
let f : <T>( a : T ) => T = «a=> »1
`,
  ),
  ...sourcesOf('jsx', '«with ( a ) »1\nx = «a ? b < c : »1\nx = a << b ; «a = »1\nx = «<a>(»«</a>»'),
];

/** Code that is long, but flat. */
export const FLAT = [
  ...sourcesOf(
    'ts',
    `
«const a = b ? c : d ; »
«export const a = { b : 1 } as const¶»
«a . b ( )¶»
«function f ( ) { }»
«if ( a ) b ( ) ; else c ( ) ; »
function f ( ) { «if ( a ) return¶» }
switch ( a ) { «case 1 : » }
x = [ «{ a : - 1 , b : ( c )=> ! c } , » ]
x = [ «Symbol . for ( 'a' ) , » ]
x = [ «f<A , B>( ) , » ]
x = '«("»'
x = \`«[[ \${ a }»\`
x = /«\\\\(»/
/*«{{»*/
enum A { «B = 1 << 2 , » }
class A { «@b ( )¶c : string¶» }
class A { «b ( ) { }» }
interface A { «'b' : string¶» }
interface A { «readonly b : C<typeof d>¶» }
interface A { «b?: ( ) => void¶» }
«export type A = B<C>¶»
`,
  ),
  ...sourcesOf('tsx', `x = <a>«<b c="(">it's (</b><br />{ d }»</a>\n«const f = <T ,>( a : T )=> <b>(a)</b> ; »`),
];
